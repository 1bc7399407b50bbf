#!/bin/bash
# Installs PixiJS, Phaser and spine-core, which read our descriptors in tests/formats.
set -euo pipefail

if ! command -v npm > /dev/null; then
    apt-get update -qq
    apt-get install -y -qq nodejs npm
fi
npm ci --prefix tests/formats/engines --ignore-scripts --no-audit --no-fund
