#!/usr/bin/env bash
# Installs Tiled, whose pictures of maps ours must equal.
set -euo pipefail

bash .ci/apt.sh tiled
