#!/usr/bin/env bash
# Installs the Claude Code that test/setup/claude-code.test.ts drives.
set -euo pipefail

version=2.1.358
folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/claude-code"
[ "$(cat "$folder/installed" 2>/dev/null)" = "$version" ] && exit 0

rm -rf "$folder"
mkdir -p "$folder"
# Its install script puts this platform's binary in place, inside the package.
npm install --prefix "$folder" --no-audit --no-fund "@anthropic-ai/claude-code@$version"
test -x "$folder/node_modules/.bin/claude"
echo "$version" >"$folder/installed"
