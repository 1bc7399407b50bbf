#!/usr/bin/env bash
# Installs Node, and a Rust that can build wasm if the one on the path cannot.
set -euo pipefail

if ! command -v node > /dev/null; then
    apt-get update -qq
    apt-get install -y -qq nodejs
fi

target=wasm32-unknown-unknown
toolchain=$PWD/target/wasm-toolchain
if [[ ! -d $(rustc --print target-libdir --target $target) && ! -d $toolchain/lib/rustlib/$target ]]; then
    micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.96.0 rust-std-$target=1.96.0
fi
