#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing.
set -euo pipefail

if ! command -v dpkg > /dev/null; then
    echo "This is not Debian, so the checks assume that you have installed the like of: $*" >&2
elif ! dpkg -s "$@" > /dev/null 2>&1; then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" > /dev/null
fi
