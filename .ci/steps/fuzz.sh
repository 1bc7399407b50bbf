#!/usr/bin/env bash
# Lints the fuzz targets, and runs each briefly from a fixed seed.
set -euo pipefail

cargo fmt --check --manifest-path tests/fuzz/Cargo.toml
# Naming a library, even one that does not exist, saves compiling libFuzzer for a mere check.
CUSTOM_LIBFUZZER_PATH=./libunused.a cargo clippy --locked --manifest-path tests/fuzz/Cargo.toml -- -D warnings
SEED=1 tests/fuzz/run 2
