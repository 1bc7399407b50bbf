#!/usr/bin/env bash
# Runs the small inputs in `../shared/cases`. The one that is timed belongs to the benchmark.
set -euo pipefail

# This builds the program as the tests did, so nothing is compiled again.
cargo test --locked --all-features --test cli --no-run
mapfile -t cases < <(find ../shared/cases/failing ../shared/cases/holding -name '*.py' ! -name rules_quadratic.py | sort)
python3 ../shared/cases/run target/debug/spritebake "${cases[@]}"
