#!/usr/bin/env bash
# Installs the Codex that the tests drive, as a seat and as a host.
set -euo pipefail

version=0.177.4
folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/codex"
[ "$(cat "$folder/installed" 2>/dev/null)" = "$version" ] && exit 0

rm -rf "$folder"
mkdir -p "$folder"
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund "@openai/codex@$version"
test -x "$folder/node_modules/.bin/codex"
echo "$version" >"$folder/installed"
