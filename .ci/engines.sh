# What the steps of the engine crates share. They source it.

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

# From here on, Clippy checks a workspace's packages as they are compiled, which saves checking
# their dependencies a second time.
lint_while_compiling() { export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings; }

# Without -noreset, the server restarts whenever a screen grab is its only client and ends.
on_display() { LIBGL_ALWAYS_SOFTWARE=1 xvfb-run -a -s '-screen 0 1024x768x24 -noreset' timeout 300 "$@"; }

# Makes the package in the current folder take our crates from the checkout's last commit, by git.
depend_on_git() {
    sed -i "s|path = \"[^\"]*\"|git = \"file://$checkout\", rev = \"$(git -C "$checkout" rev-parse HEAD)\"|" Cargo.toml
}

# Where the default Rust is older than Bevy asks for, takes the nightly one, and has `any_rust` hold
# the flag that lets Cargo accept it.
choose_rust_for_bevy() {
    local needed present
    needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$checkout/engines/bevy/Cargo.toml")
    present=$(rustc --version | cut -d ' ' -f 2)
    any_rust=()
    if ! printf '%s\n' "$needed" "$present" | sort --version-sort --check=quiet; then
        export RUSTUP_TOOLCHAIN=nightly
        any_rust=(--ignore-rust-version)
    fi
}

build_bevy_workspace() {
    cargo build --locked --manifest-path "$checkout/engines/bevy/Cargo.toml" "${any_rust[@]}" \
        --workspace --all-features --lib --bins --test headless "$@"
}

# Has an engine's example play the recorded game, and compares it with the software rasteriser.
compare_example() {
    cargo build --locked --manifest-path "examples/$1/Cargo.toml"
    compare_built_example "$1"
}

compare_built_example() {
    local pictures=$CARGO_TARGET_DIR/screenshots
    rm -rf "$pictures"/{software,"$1"}
    mkdir -p "$pictures"/{software,"$1"}
    SCREENSHOTS=$pictures/software cargo run --locked -p platformer
    SCREENSHOTS=$pictures/$1 on_display "$CARGO_TARGET_DIR/debug/$1-platformer"
    python3 examples/compare.py "$pictures/software" "$pictures/$1"
}
