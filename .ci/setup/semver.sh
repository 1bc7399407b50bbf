#!/usr/bin/env bash
# Builds cargo-semver-checks into target/tools. Neither Debian nor conda-forge has it.
set -euo pipefail

# Optimising it would take far longer than it ever runs. Cargo does nothing if it is there already.
cargo install --quiet --debug --locked cargo-semver-checks@0.51.0 --root target/tools --target-dir target/tools/build \
    2> >(grep -v PATH >&2)
rm -rf target/tools/build
