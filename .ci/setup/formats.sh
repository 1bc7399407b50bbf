#!/bin/bash
# Installs PixiJS, Phaser and spine-core, which read our descriptors in tests/formats.
set -euo pipefail

if ! command -v npm > /dev/null; then
    apt-get update -qq
    apt-get install -y -qq nodejs npm
fi
cd tests/formats/engines
npm ls > /dev/null 2>&1 || npm ci --prefer-offline --ignore-scripts --no-audit --no-fund
