#!/usr/bin/env bash
# Checks the library with the default features, with none, and with each one alone that needs only Rust.
set -euo pipefail

# Naming the package keeps the workspace's other members from adding their features.
cargo check --locked -p spritebake --all-targets
features=$(sed -n '/^\[features\]/,/^\[/s/^\([a-z0-9-]*\) = .*/\1/p' Cargo.toml | grep -vxE 'default|astc|etc2')
for feature in "" $features; do
    echo "features: ${feature:-none}"
    # This is `cargo check`, with warnings denied.
    cargo rustc --locked -p spritebake --lib --profile check --no-default-features --features "$feature" -- -D warnings
done
