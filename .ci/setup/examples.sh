#!/usr/bin/env bash
# Installs the libraries that macroquad loads as it starts, and what xvfb-run needs.
set -euo pipefail

packages=(libgl1 libx11-6 libxi6 libxkbcommon0 xauth)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    apt-get install -y -qq "${packages[@]}"
fi
