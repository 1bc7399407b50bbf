#!/usr/bin/env bash
# Runs the tests on other people's art and atlases.
set -euo pipefail

# The step `tools` runs the other ignored tests.
cargo test --locked --features cli --tests --no-fail-fast -- --ignored corpus references:: samples::
