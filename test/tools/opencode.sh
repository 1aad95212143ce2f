#!/usr/bin/env bash
# Installs the real OpenCode, the ripgrep that it would otherwise download to load a skill, and `ip`, with which the
# tests give it a network of its own.
set -euo pipefail

version=1.19.5
folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/opencode"

{ command -v ip && command -v rg; } >/dev/null || { apt-get update -qq && apt-get install -y -qq iproute2 ripgrep; }
[ "$(cat "$folder/version" 2>/dev/null)" = "$version" ] && exit 0

rm -rf "$folder"
mkdir -p "$folder"
cd "$folder"
# The package `opencode-ai` only chooses among these, after it has fetched several.
package="opencode-$(node -p '`${process.platform}-${process.arch}`')"
echo '{ "private": true }' >package.json
npm install --silent --no-audit --no-fund --ignore-scripts "$package@$version"
ln -s "node_modules/$package/bin/opencode" opencode
echo "$version" >version
