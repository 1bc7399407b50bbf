#!/usr/bin/env bash
# The peer benchmark is a crate of its own. Keep it compiling and tidy.
set -euo pipefail

manifest=benches/peers/Cargo.toml
cargo fmt --manifest-path "$manifest" --check
cargo clippy --locked --manifest-path "$manifest" -- -D warnings
