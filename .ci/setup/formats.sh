#!/usr/bin/env bash
# Installs PixiJS, Phaser and spine-core, which read our descriptors in tests/formats.
set -euo pipefail

cd tests/formats/engines
npm ci --prefer-offline --ignore-scripts --no-audit --no-fund
