#!/usr/bin/env bash
# Installs software Vulkan, for Bevy's renderer.
set -euo pipefail

bash .ci/apt.sh libvulkan1 mesa-vulkan-drivers
