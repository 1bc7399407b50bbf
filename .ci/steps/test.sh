#!/usr/bin/env bash
# Runs the tests that need only Rust.
set -euo pipefail

cargo test --features cli
# These check the errors of features that are off.
cargo test --no-default-features --features build --test inputs --test textures --test fonts --test levels names_the_feature
