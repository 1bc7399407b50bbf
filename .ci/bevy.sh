#!/usr/bin/env bash
# Lints and tests the Bevy crate without a renderer, which examples/bevy/check.sh adds. Then it
# installs a game from git, outside the checkout, which edits its own art as it runs.
set -euo pipefail
CARGO_TARGET_DIR=$PWD/target/bevy
source .ci/engines.sh

for package in engines/bevy engines/bevy/tests/game examples/bevy; do
    cargo fmt --check --manifest-path $package/Cargo.toml
done
crate=(--locked --manifest-path engines/bevy/Cargo.toml --no-default-features)
cargo test "${crate[@]}" --features live,picking,ui --test headless
cargo build "${crate[@]}" --lib --bench animate

cp -r engines/bevy/tests/game/{Cargo.toml,build.rs,src} engines/bevy/Cargo.lock test-assets/sprites "$work"
cd "$work"
depend_on_git
cargo run
