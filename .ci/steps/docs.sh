#!/usr/bin/env bash
# Builds the API documentation and the manual, with warnings denied.
set -euo pipefail

export RUSTDOCFLAGS="-D warnings"
DOCS_RS=1 cargo doc --locked --no-deps --features cli
cargo doc --locked --no-deps --features cli
