#!/usr/bin/env bash
# Tests the macroquad crate and its example on software OpenGL, and the games of the manual.
# The README's game is installed from git, outside the checkout, and its art is edited as it runs.
set -euo pipefail
source .ci/engines.sh

crate=(--locked -p spritebake-macroquad)
cargo test "${crate[@]}" --no-run
on_display cargo test "${crate[@]}" -- --include-ignored
compare_example macroquad

# The Nth block in a language, of the README or of another page.
snippet() { awk -v start="\`\`\`$1" -v n="$2" '/^```/ { on = $0 == start && ++seen == n; next } on' "$checkout/${3:-README.md}"; }

cd "$work"
mkdir src assets
cp -r "$checkout/test-assets/sprites" assets
cp "$checkout/Cargo.lock" .
{ printf '[package]\nname = "readme-game"\nedition = "2024"\n'; snippet toml 1; } > Cargo.toml
snippet rust 1 > build.rs
snippet rust 2 > src/main.rs
depend_on_git
lint_while_compiling
cargo build
on_display python3 "$checkout/engines/macroquad/tests/reload.py" "$CARGO_TARGET_DIR/debug/readme-game" assets/sprites

snippet rust 1 docs/tutorial.md > build.rs
snippet rust 2 docs/tutorial.md > src/main.rs
snippet json 1 docs/tutorial.md > assets/sprites/spritebake.json
cargo build
test -s target/atlas/sprites.html
