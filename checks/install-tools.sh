#!/usr/bin/env bash
# Installs whichever of the checks' tools are missing: Debian's, and conda-forge's in a folder.
# Usage: install-tools.sh FOLDER
set -euo pipefail
environment=$1

debian=(llvm-22 clang-22 chromium chromium-driver libstb-dev zlib1g-dev csmith libcsmith-dev g++
  graphviz)
conda=(python=3.12 jupyterlab nbconvert nbclient jupyter_kernel_test shellcheck selenium nbgrader
  jupyter_console)
command -v rustc >/dev/null || debian+=(rustc)

missing=()
for package in "${debian[@]}"; do
  if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
    missing+=("$package")
  fi
done
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# The list is written last, so that an environment left half made is made again.
list=$environment/philab-packages
if [ "$(cat "$list" 2>/dev/null)" != "${conda[*]}" ]; then
  micromamba create --yes --quiet --prefix "$environment" \
    --override-channels --channel conda-forge "${conda[@]}"
  echo "${conda[*]}" >"$list"
fi
