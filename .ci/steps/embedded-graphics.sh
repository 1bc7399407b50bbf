#!/usr/bin/env bash
# Tests the embedded-graphics crate, links it for a Cortex-M0 and prints the flash that it takes.
set -euo pipefail
source .ci/engines.sh

cargo test --locked -p spritebake-embedded-graphics

# conda-forge has no `core` for this target, so it is built from source, which is unstable.
export PATH=$PWD/target/oldest-rust/bin:$PATH RUSTC_BOOTSTRAP=1
lint_while_compiling
target=thumbv6m-none-eabi
firmware=(--quiet --locked --release -Zbuild-std=core --target "$target"
    --manifest-path engines/embedded-graphics/firmware/Cargo.toml --target-dir target/no-std)
program=target/no-std/$target/release/firmware

# Prints the bytes of flash that the firmware takes with these features.
flash() {
    cargo build "${firmware[@]}" --features "$1" || return
    local text data bss
    read -r text data bss _ < <(size "$program" | tail -1)
    ((data + bss == 0)) || return
    echo "$text"
}

baseline=$(flash "")
for feature in sprite animation; do
    total=$(flash $feature)
    pixels=$(cat "$(dirname "$(ls -t target/no-std/$target/release/build/firmware-*/out/sprites.raw | head -1)")"/sprites.{raw,mask} | wc -c)
    cost=$((total - baseline - pixels))
    echo "one $feature: $cost bytes of flash beyond $pixels of pixels and mask"
    ((cost > 0 && cost < 9000))
    # Neither the tables of other frames nor floating point may be linked.
    if grep -aE 'props/tree|__aeabi_[fd](add|mul|div)' "$program" > /dev/null; then
        exit 1
    fi
done
