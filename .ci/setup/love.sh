#!/usr/bin/env bash
# Installs LÖVE, which reads what its built-in template writes.
set -euo pipefail

bash .ci/apt.sh love
