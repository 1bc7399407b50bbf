#!/usr/bin/env bash
# Checks the Bevy crate and its example on software Vulkan. Bevy's renderer is too slow to build
# for .ci/run. Needs Debian or Ubuntu, and Pillow.
set -euo pipefail
cd "$(dirname "$0")/../.."

packages=(mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 xvfb xauth)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update
    $as_root apt-get install -y "${packages[@]}"
fi

source .ci/engines.sh
compare_example bevy
example=(--locked --manifest-path examples/bevy/Cargo.toml)
cargo test "${example[@]}" --test renderer --no-run
on_display cargo test "${example[@]}" --test renderer
echo "The screenshots are in $CARGO_TARGET_DIR/screenshots/bevy"
