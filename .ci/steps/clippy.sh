#!/usr/bin/env bash
# Runs Clippy on the root workspace and the build-time benchmark. Other steps lint the rest.
set -euo pipefail

# Naming a library, even one that does not exist, saves compiling libFuzzer for a mere check.
CUSTOM_LIBFUZZER_PATH=./libunused.a cargo clippy --locked --workspace --all-targets --features spritebake/cli -- -D warnings
cargo clippy --locked -p spritebake-macroquad --no-default-features -- -D warnings
cargo clippy --locked --workspace --all-targets --manifest-path benches/build-time/Cargo.toml -- -D warnings
