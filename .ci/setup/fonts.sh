#!/usr/bin/env bash
# Installs some fonts, and FreeType and HarfBuzz to compare ours with.
set -euo pipefail

bash .ci/apt.sh fonts-dejavu-core fonts-roboto-unhinted fonts-wqy-microhei
python3 -c 'import freetype, uharfbuzz' 2> /dev/null || python3 -m pip install --quiet freetype-py uharfbuzz
