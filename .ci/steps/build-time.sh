#!/usr/bin/env bash
# Lints the build-time benchmark, and bounds what users must compile.
set -euo pipefail

cargo fmt --check --all --manifest-path benches/build-time/Cargo.toml
cargo clippy --locked --workspace --manifest-path benches/build-time/Cargo.toml -- -D warnings

crates=$(cargo tree --locked --edges normal,build --prefix none | sed 's/ (\*)//' | sort -u)
(($(wc -l <<< "$crates") - 1 <= 55))
if grep -E '^(syn|cc) ' <<< "$crates"; then
    exit 1
fi
