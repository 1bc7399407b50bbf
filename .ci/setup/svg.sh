#!/usr/bin/env bash
# Installs librsvg, the second renderer that SVG sprites are compared with.
set -euo pipefail

if ! command -v rsvg-convert > /dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends librsvg2-bin > /dev/null
fi
