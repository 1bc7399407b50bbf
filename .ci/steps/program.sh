#!/usr/bin/env bash
# Installs the program from the crate's archive, outside the checkout.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$work"
tar -xf "$work"/package/*.crate -C "$work" --strip-components 1
cargo install --quiet --debug --locked --features cli --root "$work" --path "$work" 2> >(grep -v PATH >&2)
"$work/bin/spritebake" pack test-assets/sprites --out "$work/out" --texture dds-bc3
