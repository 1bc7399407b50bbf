#!/usr/bin/env bash
# Installs librsvg, the second renderer that SVG sprites are compared with.
set -euo pipefail

command -v rsvg-convert > /dev/null || bash .ci/apt.sh librsvg2-bin
