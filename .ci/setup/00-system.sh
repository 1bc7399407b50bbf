#!/usr/bin/env bash
# Installs a browser, a display with software OpenGL, Node, and Python's image readers.
set -euo pipefail

packages=(chromium xvfb xauth libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0)
command -v npm > /dev/null || packages+=(nodejs npm)
if ! dpkg -s "${packages[@]}" > /dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" > /dev/null
fi
python3 -c 'import PIL, numpy' 2> /dev/null || python3 -m pip install --quiet pillow numpy
