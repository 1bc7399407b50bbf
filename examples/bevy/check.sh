#!/usr/bin/env bash
# Runs the Bevy example on software Vulkan and compares its screenshots with the demo's pictures.
# Bevy is too slow to build for .ci/run. Needs Debian or Ubuntu.
set -euo pipefail
cd "$(dirname "$0")"

packages=(mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 xvfb xauth python3-pil)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update
    $as_root apt-get install -y "${packages[@]}"
fi

export SCREENSHOTS=${CARGO_TARGET_DIR:-$PWD/target}/screenshots
rm -rf "$SCREENSHOTS"
mkdir -p "$SCREENSHOTS"
scene=$(cargo run --locked --manifest-path ../demo/Cargo.toml | tail -n 1)
xvfb-run -a cargo run --locked
/usr/bin/python3 ../compare.py "$scene" "$SCREENSHOTS"
echo "They are in $SCREENSHOTS"
