#!/usr/bin/env bash
# Installs tmux, the real terminal in which test/setup/wizard.test.ts answers init's questions.
set -euo pipefail

command -v tmux >/dev/null || { apt-get update -qq && apt-get install -y -qq tmux; }
