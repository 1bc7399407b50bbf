#!/usr/bin/env bash
# Lints the build-time benchmark and the fuzz targets, and bounds what users must compile.
set -euo pipefail

cargo fmt --check --all --manifest-path benches/build-time/Cargo.toml
cargo clippy --locked --workspace --manifest-path benches/build-time/Cargo.toml --target-dir target -- -D warnings
cargo fmt --check --manifest-path tests/fuzz/Cargo.toml
CUSTOM_LIBFUZZER_PATH=./libunused.a cargo clippy --locked --manifest-path tests/fuzz/Cargo.toml --target-dir target -- -D warnings

crates=$(cargo tree --locked --edges normal,build --prefix none | sed 's/ (\*)//' | sort -u)
(($(wc -l <<< "$crates") - 1 <= 55))
if grep -E '^(syn|cc) ' <<< "$crates"; then
    exit 1
fi
