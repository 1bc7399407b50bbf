#!/usr/bin/env bash
# Checks that every lock file is up to date, and runs rustfmt on all code.
set -euo pipefail

for lock in $(git ls-files '*Cargo.lock'); do
    cargo update --quiet --locked --workspace --manifest-path "${lock%.lock}.toml"
done
for manifest in $(git ls-files '*/Cargo.toml') Cargo.toml; do
    cargo fmt --check --manifest-path "$manifest"
done
