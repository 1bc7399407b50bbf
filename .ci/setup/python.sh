#!/usr/bin/env bash
# Installs Python's image readers.
set -euo pipefail

python3 -c 'import PIL, numpy' 2> /dev/null || python3 -m pip install --quiet pillow numpy
