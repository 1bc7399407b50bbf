#!/usr/bin/env bash
# Bounds what users must compile: at most 55 crates, no `syn` and no C.
set -euo pipefail

crates=$(cargo tree --locked -p spritebake --edges normal,build --prefix none | sed 's/ (\*)//' | sort -u)
count=$(($(wc -l <<< "$crates") - 1))
echo "The default features need $count crates."
((count <= 55))
if grep -E '^(syn|cc) ' <<< "$crates"; then
    exit 1
fi
