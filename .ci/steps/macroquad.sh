#!/usr/bin/env bash
# Lints and tests the macroquad crate and its example on software OpenGL. Then it installs the
# README's game from git, outside the checkout, and edits its art as it runs. Last comes the tutorial's.
set -euo pipefail
source .ci/engines.sh

for package in engines/macroquad examples/macroquad examples/platformer; do
    cargo fmt --check --manifest-path $package/Cargo.toml
done
crate=(--locked --manifest-path engines/macroquad/Cargo.toml)
cargo test "${crate[@]}" --no-run
on_display cargo test "${crate[@]}" -- --include-ignored
cargo build "${crate[@]}" --no-default-features
compare_example macroquad

# The Nth block in a language, of the README or of another page.
snippet() { awk -v start="\`\`\`$1" -v n="$2" '/^```/ { on = $0 == start && ++seen == n; next } on' "$checkout/${3:-README.md}"; }

cd "$work"
mkdir src assets
cp -r "$checkout/test-assets/sprites" assets
cp "$checkout/examples/macroquad/Cargo.lock" .
{ printf '[package]\nname = "readme-game"\nedition = "2024"\n'; snippet toml 1; } > Cargo.toml
snippet rust 1 > build.rs
snippet rust 2 > src/main.rs
depend_on_git
cargo build
on_display python3 "$checkout/engines/macroquad/tests/reload.py" "$CARGO_TARGET_DIR/debug/readme-game" assets/sprites

snippet rust 1 docs/tutorial.md > build.rs
snippet rust 2 docs/tutorial.md > src/main.rs
snippet json 1 docs/tutorial.md > assets/sprites/spritebake.json
cargo build
test -s target/atlas/sprites.html
