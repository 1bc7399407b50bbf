#!/usr/bin/env bash
# Runs the demo, and the macroquad example under Xvfb. Bevy has examples/bevy/check.sh.
set -euo pipefail

cargo build --locked --features cli

# The library's own build folder and debug setting, so that its dependencies are not built again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export CARGO_PROFILE_DEV_DEBUG=${CARGO_PROFILE_DEV_DEBUG:-line-tables-only}
export CARGO_PROFILE_DEV_BUILD_OVERRIDE_DEBUG=$CARGO_PROFILE_DEV_DEBUG

for example in demo macroquad bevy; do
    cargo fmt --check --manifest-path examples/$example/Cargo.toml
done
for example in demo macroquad; do
    cargo build --locked --manifest-path examples/$example/Cargo.toml
    cargo clippy --locked --manifest-path examples/$example/Cargo.toml -- -D warnings
done

programs=$CARGO_TARGET_DIR/debug
screenshots=$(mktemp -d)
trap 'rm -rf "$screenshots"' EXIT
on_display() { LIBGL_ALWAYS_SOFTWARE=1 xvfb-run -a timeout 180 "$@"; }

"$programs/spritebake-demo"
SCREENSHOTS=$screenshots on_display "$programs/spritebake-macroquad"
python3 examples/compare.py "$programs/scene.png" "$screenshots"
on_display python3 examples/macroquad/check_reload.py "$programs/spritebake-macroquad" "$programs/spritebake"
