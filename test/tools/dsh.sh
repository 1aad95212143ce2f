#!/usr/bin/env bash
# Installs the real DSH with the Node 22 that it needs, and `ip`, with which the tests give it a network of its own.
set -euo pipefail

version=0.1.0-rc.8
folder="${XP_GATE_TOOLS:-$HOME/.cache/xp-gate-test-tools}/dsh"

command -v ip >/dev/null || { apt-get update -qq && apt-get install -y -qq iproute2; }
[ "$(cat "$folder/version" 2>/dev/null)" = "$version" ] && exit 0

rm -rf "$folder"
mkdir -p "$folder"
cd "$folder"
node_package="node-$(node -p '`${process.platform}-${process.arch}`')"
# DSH does not boot on the later Cordis releases that its ranges allow.
cat >package.json <<JSON
{
  "private": true,
  "dependencies": { "@deepseek-ai/dsh": "$version", "$node_package": "22.23.3" },
  "pnpm": {
    "overrides": {
      "@deepseek-ai/cordis": "4.0.1",
      "@deepseek-ai/cosmokit": "1.8.2",
      "@deepseek-ai/schemastery": "3.18.1",
      "@deepseek-ai/cordis-plugin-group": "1.0.1",
      "@deepseek-ai/cordis-plugin-hmr": "1.0.16",
      "@deepseek-ai/cordis-plugin-include": "1.0.6",
      "@deepseek-ai/cordis-plugin-loader": "1.0.2",
      "@deepseek-ai/cordis-plugin-timer": "1.1.3"
    }
  }
}
JSON
# npm takes many minutes to resolve this tree.
npx --yes pnpm@10.34.0 install --silent --ignore-scripts
ln -s "node_modules/$node_package/bin/node" node
echo "$version" >version
