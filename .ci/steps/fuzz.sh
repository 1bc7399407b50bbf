#!/usr/bin/env bash
# Runs each fuzz target for two seconds, from a fixed seed.
set -euo pipefail

SEED=1 tests/fuzz/run 2
