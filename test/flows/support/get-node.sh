#!/bin/sh
# Puts a Node.js that can run Node-RED 5 at FOLDER/bin/node.
set -eu

folder=$1
rm -rf "$folder"

if node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2209))'; then
  found=$(command -v node)
elif command -v micromamba >/dev/null; then
  exec micromamba create --quiet --yes --prefix "$folder" --channel conda-forge nodejs=22
else
  package=node-$(node -p 'process.platform + "-" + process.arch')
  npm install --silent --no-audit --no-fund --no-bin-links --prefix "$folder" "$package@22.23.3"
  found=$folder/node_modules/$package/bin/node
fi

mkdir -p "$folder/bin"
ln -s "$found" "$folder/bin/node"
