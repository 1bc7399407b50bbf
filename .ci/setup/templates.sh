#!/usr/bin/env bash
# Installs LÖVE and the C and C++ compilers, which read what the built-in templates write.
set -euo pipefail

packages=(love gcc g++)
if ! dpkg -s "${packages[@]}" > /dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" > /dev/null
fi
