#!/usr/bin/env bash
# Plays the Bevy platformer on a virtual display, and compares it with the software rasteriser.
# Needs Debian or Ubuntu, and Pillow.
set -euo pipefail
cd "$(dirname "$0")/../.."

bash .ci/setup/vulkan.sh
bash .ci/apt.sh libxkbcommon-x11-0 libxcursor1 libxi6 xvfb xauth

CARGO_TARGET_DIR=${BEVY_TARGET_DIR:-$PWD/target/bevy}
source .ci/engines.sh
(choose_rust_for_bevy && lint_while_compiling && build_bevy_workspace)
compare_built_example bevy
echo "The screenshots are in $CARGO_TARGET_DIR/screenshots/bevy"
