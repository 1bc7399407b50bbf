#!/usr/bin/env bash
# Runs the small inputs in `../shared/cases`. The one that is timed belongs to the benchmark.
set -euo pipefail

cargo build --locked --all-features
mapfile -t cases < <(find ../shared/cases/failing ../shared/cases/holding -name '*.py' ! -name rules_quadratic.py | sort)
python3 ../shared/cases/run target/debug/spritebake "${cases[@]}"
