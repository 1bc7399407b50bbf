#!/usr/bin/env bash
# Lints the Bevy crate and its examples, and tests it without a renderer and on software Vulkan.
# Then it installs a game from git, outside the checkout, which edits its own art as it runs.
set -euo pipefail
CARGO_TARGET_DIR=${BEVY_TARGET_DIR:-$PWD/target/bevy}
source .ci/engines.sh
choose_rust_for_bevy

# Every command here gives Bevy's dependencies the same features. Any other set would build Bevy again.
lint_while_compiling
workspace=(--locked --manifest-path engines/bevy/Cargo.toml "${any_rust[@]}")
build_bevy_workspace --bench animate
cargo test "${workspace[@]}" --workspace --all-features --lib --test headless
timeout 600 cargo test "${workspace[@]}" --workspace --all-features --test renderer

cp -r engines/bevy/tests/game/{Cargo.toml,build.rs,src} engines/bevy/Cargo.lock test-assets/sprites "$work"
sed -n '/^\[workspace.dependencies.bevy\]/,/^$/{s/workspace\.//;p}' engines/bevy/Cargo.toml >> "$work/Cargo.toml"
cd "$work"
depend_on_git
cargo build "${any_rust[@]}"
cargo run "${any_rust[@]}" --features spritebake-bevy/picking,spritebake-bevy/render
