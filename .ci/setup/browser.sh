#!/usr/bin/env bash
# Installs Chromium, in which the preview and the web engines run.
set -euo pipefail

bash .ci/apt.sh chromium
