#!/usr/bin/env bash
# Runs the small inputs in `../shared/cases`, except those that assert a time.
set -euo pipefail

# This builds the program as the tests did, so nothing is compiled again.
cargo test --locked --features cli --test cli --no-run
# A case that reads `.cpu` is a benchmark of a release build on an idle machine.
untimed=$(grep -rL --include='*.py' '\.cpu\b' ../shared/cases/open/{faults,fonts,maps,sheets} ../shared/cases/holding | sort)
mapfile -t cases <<< "$untimed"
python3 ../shared/cases/run target/debug/spritebake "${cases[@]}"
