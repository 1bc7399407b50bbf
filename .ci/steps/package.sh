#!/usr/bin/env bash
# With the oldest supported Rust, builds games from the crate's archive and type-checks for Windows.
# The games lie outside the checkout, and one is for wasm. The engines' steps install from git.
set -euo pipefail

checkout=$PWD
work=$(mktemp -d -t 'sprite bake.XXXXXX')
trap 'rm -rf "$work"' EXIT

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$work"
bytes=$(stat -c %s "$work"/package/*.crate)
((bytes < 1200000)) || { echo "The archive has $bytes bytes. Is test art among its files?" && false; }
mkdir "$work/spritebake"
tar -xf "$work"/package/*.crate -C "$work/spritebake" --strip-components 1

export PATH=$checkout/target/oldest-rust/bin:$PATH CARGO_TARGET_DIR=$checkout/target/oldest
export CARGO_PROFILE_DEV_DEBUG=false CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS=fallback
rustc --version

# The README's Nth block in a language.
snippet() { awk -v start="\`\`\`$1" -v n="$2" '/^```/ { on = $0 == start && ++seen == n; next } on' "$checkout/README.md"; }

cargo new --quiet --vcs none "$work/game"
cd "$work/game"
mkdir assets
cp -r "$checkout/test-assets/sprites" assets
snippet rust 1 > build.rs
snippet rust 3 > src/main.rs
{ snippet toml 2 | tail -n +2; snippet toml 1 | tail -n 2; } >> Cargo.toml
cargo run --quiet | grep hero/walk_3

sed -i 's/\["bundle"\]/["bundle", "formats"]/' Cargo.toml
cargo build --quiet --target wasm32-unknown-unknown
sed -i 's/\["bundle", "formats"\]/["bundle"]/' Cargo.toml

snippet rust 4 > src/main.rs
cargo run --quiet | grep 'bytes of RGBA'

# Verifying a package fails if its build script writes into the source tree.
sed -i 's/path = /version = "0.2", &/' Cargo.toml
cargo package --quiet --no-metadata --config "patch.crates-io.spritebake.path='$work/spritebake'"

cd "$checkout"
cargo check --quiet --locked --features cli --all-targets --target x86_64-pc-windows-msvc
