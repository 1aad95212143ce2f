#!/usr/bin/env bash
# Installs the Qoder CLI that test/setup/qoder.test.ts drives.
set -euo pipefail

version=1.1.112
folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/qoder"
[ "$(cat "$folder/installed" 2>/dev/null)" = "$version" ] && exit 0

rm -rf "$folder"
mkdir -p "$folder"
# Its install script would write to the real HOME and change PATH.
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund "@qoder-ai/qodercli@$version"
echo "$version" >"$folder/installed"
