#!/usr/bin/env bash
# Installs the oldest supported Rust, with wasm, Windows and the source of `core`, from conda-forge into target/oldest-rust.
set -euo pipefail

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
if [[ ! -d target/oldest-rust/lib/rustlib/x86_64-pc-windows-msvc ]]; then
    command -v micromamba > /dev/null || { echo "Install micromamba, which fetches Rust $version." >&2; exit 1; }
    rm -rf target/oldest-rust
    micromamba create -y -q -p "$PWD/target/oldest-rust" -c conda-forge --no-deps \
        "rust=$version" "rust-std-x86_64-unknown-linux-gnu=$version" "rust-std-wasm32-unknown-unknown=$version" \
        "rust-std-x86_64-pc-windows-msvc=$version" "rust-src=$version"
fi
