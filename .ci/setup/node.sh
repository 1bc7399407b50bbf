#!/usr/bin/env bash
# Installs Node and npm.
set -euo pipefail

command -v npm > /dev/null || bash .ci/apt.sh nodejs npm
