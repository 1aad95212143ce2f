#!/usr/bin/env bash
# Debian's Chromium and a Chinese font, for the tests of the HTML report.
# Debian serves one version of each, so the release is the pin.
set -euo pipefail

folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/chromium"
[ -x "$folder/chromium" ] && exit 0

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -qq -o DPkg::Lock::Timeout=300 --no-install-recommends \
  chromium-headless-shell fonts-noto-cjk fonts-dejavu-core

# The link comes last: it marks a finished install.
mkdir -p "$folder"
ln -sfn "$(command -v chromium-headless-shell)" "$folder/chromium"
