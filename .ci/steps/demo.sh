#!/usr/bin/env bash
# Runs the demo. The engines' examples have steps of their own.
set -euo pipefail

cargo run --locked -p spritebake-demo
