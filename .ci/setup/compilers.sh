#!/usr/bin/env bash
# Installs the C and C++ compilers, which build libFuzzer and read the C template's header.
set -euo pipefail

bash .ci/apt.sh gcc g++
