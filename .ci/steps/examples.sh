#!/usr/bin/env bash
# Lints and runs the demo. The engines' examples have steps of their own.
set -euo pipefail

demo=(--locked --manifest-path examples/demo/Cargo.toml)
cargo fmt --check --manifest-path examples/demo/Cargo.toml
cargo clippy "${demo[@]}" -- -D warnings
cargo run "${demo[@]}"
