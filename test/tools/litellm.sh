#!/usr/bin/env bash
# Installs the real LiteLLM proxy from PyPI.
set -euo pipefail

version=1.103.10
folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/litellm"
[ -e "$folder/installed-$version" ] && exit 0

python3 -m venv --clear "$folder"
"$folder/bin/pip" install --quiet --no-compile --disable-pip-version-check "litellm[proxy]==$version"
ln -s bin/litellm "$folder/proxy"
touch "$folder/installed-$version"
