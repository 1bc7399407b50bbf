#!/usr/bin/env bash
# Lints and runs the bundle decoder without `std`, as wasm under Node.
set -euo pipefail

target=wasm32-unknown-unknown
PATH=$PWD/target/oldest-rust/bin:$PATH
consumer=(--locked --profile wasm --target "$target" --manifest-path tests/no-std/Cargo.toml --target-dir target/no-std)
cargo clippy "${consumer[@]}" -- -D warnings
cargo build "${consumer[@]}"
node tests/no-std/run.mjs target/no-std/$target/wasm/no_std_consumer.wasm
