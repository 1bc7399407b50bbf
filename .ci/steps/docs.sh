#!/usr/bin/env bash
# Builds the API documentation and the manual, with warnings denied.
set -euo pipefail

RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --all-features
