#!/usr/bin/env bash
# Lints and tests the features that need C++: ASTC and ETC2 pages, in other decoders and in Chromium.
set -euo pipefail
source .ci/engines.sh

# With `cli`, the other steps have compiled every dependency but the two encoders.
lint_while_compiling
tests=(cargo test --locked --features "cli,astc,etc2" --test textures --)
"${tests[@]}" --include-ignored --skip corpus --skip png8:: --skip raw::
"${tests[@]}" --ignored blocks_for_phones
