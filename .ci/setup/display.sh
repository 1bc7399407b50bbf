#!/usr/bin/env bash
# Installs a display with software OpenGL.
set -euo pipefail

bash .ci/apt.sh xvfb xauth libgl1 libgl1-mesa-dri libx11-6 libxi6 libxkbcommon0
