#!/bin/sh
# Installs Debian's Chromium, unless CHROMIUM names a browser or one is on PATH.
set -eu

if command -v "${CHROMIUM:-chromium}" >/dev/null; then
    exit 0
fi
if [ -n "${CHROMIUM:-}" ] || ! command -v apt-get >/dev/null; then
    echo "Install Chromium or Chrome, and set CHROMIUM to its path." >&2
    exit 1
fi
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends chromium fonts-dejavu-core
