#!/usr/bin/env bash
# Installs the independent readers of DDS, KTX and zstd beside the test that runs them.
set -euo pipefail
cd tests/textures/readers
python3 -m pip install --quiet --disable-pip-version-check --upgrade --target site-packages texture2ddecoder==1.0.6 zstandard==0.25.0
npm install --silent --no-audit --no-fund --no-package-lock
