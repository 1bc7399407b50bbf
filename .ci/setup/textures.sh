#!/usr/bin/env bash
# Installs the independent DDS and KTX2 readers beside the test that runs them.
set -euo pipefail
cd tests/textures/readers
python3 -m pip install --quiet --disable-pip-version-check --upgrade --target site-packages texture2ddecoder==1.0.6
npm install --silent --no-audit --no-fund --no-package-lock
