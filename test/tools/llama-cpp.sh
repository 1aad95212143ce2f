#!/usr/bin/env bash
# Installs llama.cpp's server from conda-forge.
set -euo pipefail

version=9222
prefix="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/llama-cpp"
[ -e "$prefix/installed-$version" ] && exit 0
if ! command -v micromamba >/dev/null; then
  echo "micromamba is not installed, so the tests against llama.cpp will be skipped." >&2
  exit 0
fi

rm -rf "$prefix"
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "llama.cpp=$version=cpu*"
touch "$prefix/installed-$version"
