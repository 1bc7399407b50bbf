#!/usr/bin/env bash
# Lints and tests the Bevy crate without a renderer, which examples/bevy/check.sh adds.
RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings exec bash .ci/bevy.sh
