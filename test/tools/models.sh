#!/usr/bin/env bash
# Turns three small real chat models from the hub into GGUF files, as models/<name>.gguf. It needs only Python 3.11.
set -euo pipefail

here="$(cd "$(dirname "$0")" && pwd)"
tools="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}"
work="$tools/models-work"

convert() {
  local repository="$1" name="$2" status=0
  [ -e "$tools/models/$name.gguf" ] && return
  echo "Fetching and converting $repository" >&2
  if [ ! -e "$work/python/ready" ]; then
    python3 -m venv --clear "$work/python"
    "$work/python/bin/pip" install --quiet \
      gguf==0.19.0 huggingface_hub==2.8.0 ml_dtypes==0.7.0 numpy==2.4.6 safetensors==0.8.0
    touch "$work/python/ready"
  fi
  HF_HUB_DISABLE_PROGRESS_BARS=1 "$work/python/bin/python" "$here/to-gguf.py" \
    "$repository" "$work/$name" "$work/$name.gguf" || status=$?
  if [ "$status" = 3 ]; then
    echo "The hub did not give $repository, so the tests that need it will be skipped." >&2
    return
  fi
  [ "$status" = 0 ] || exit "$status"
  mv "$work/$name.gguf" "$tools/models/"
}

mkdir -p "$tools/models"
convert ibm-granite/granite-4.0-350m granite-4.0-350m
convert HuggingFaceTB/SmolLM2-360M-Instruct smollm2-360m
convert HuggingFaceTB/SmolLM2-135M-Instruct smollm2-135m
rm -rf "$work"
