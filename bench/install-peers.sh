#!/usr/bin/env bash
# Installs the two tools that the benchmark compares with, outside the repository. It needs npm, Python 3.11 or later,
# and micromamba for the recent git that both need.
set -euo pipefail

open_code_review=1.12.4
llm_council=0.53.0
folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/peers"
done_mark="$folder/installed-$open_code_review-$llm_council"
[ -e "$done_mark" ] && exit 0

rm -rf "$folder"
mkdir -p "$folder"
cd "$folder"
echo '{ "private": true }' >package.json
npm install --silent --no-audit --no-fund --ignore-scripts "@alibaba-group/open-code-review@$open_code_review"
python3 -m venv council
council/bin/pip install --quiet "llm-council-core[http]==$llm_council"
micromamba create --yes --quiet --prefix "$folder/git" --override-channels --channel conda-forge "git>=2.41"
touch "$done_mark"
