#!/usr/bin/env bash
# Runs the bundle decoder without `std`, as wasm under Node, and lints the bundle's side crates.
set -euo pipefail

cargo fmt --check --manifest-path tests/no-std/Cargo.toml
cargo fmt --check --manifest-path benches/bundle/Cargo.toml
cargo clippy --locked --manifest-path benches/bundle/Cargo.toml -- -D warnings

target=wasm32-unknown-unknown
PATH=$PWD/target/oldest-rust/bin:$PATH
consumer=(--locked --release --target "$target" --manifest-path tests/no-std/Cargo.toml --target-dir target/no-std)
cargo clippy "${consumer[@]}" -- -D warnings
cargo build "${consumer[@]}"
node tests/no-std/run.mjs target/no-std/$target/release/no_std_consumer.wasm
