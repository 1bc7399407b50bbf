#!/usr/bin/env bash
# Runs the tests in which browsers, engines and compilers read what we write.
set -euo pipefail

# The step `corpus` runs the ignored tests that are skipped here.
cargo test --locked --features cli --tests --no-fail-fast -- --ignored --skip corpus --skip references:: --skip samples::
