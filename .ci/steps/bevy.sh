#!/usr/bin/env bash
# Lints the Bevy crate and its example, and tests it without a renderer, which examples/bevy/check.sh adds.
# Then it installs a game from git, outside the checkout, which edits its own art as it runs.
set -euo pipefail
CARGO_TARGET_DIR=$PWD/target/bevy
source .ci/engines.sh

workspace=(--locked --manifest-path engines/bevy/Cargo.toml)
cargo clippy "${workspace[@]}" --workspace --all-targets --all-features -- -D warnings

lint_while_compiling
cargo test "${workspace[@]}" --no-default-features --features live,picking,ui --lib --test headless
cargo build "${workspace[@]}" --no-default-features --lib --bench animate

cp -r engines/bevy/tests/game/{Cargo.toml,build.rs,src} engines/bevy/Cargo.lock test-assets/sprites "$work"
cd "$work"
depend_on_git
cargo run
