#!/usr/bin/env bash
# Runs clang-tidy on one C file, unless it has passed before with the same headers and checks.
# One file each: clang-tidy 14 carries state from file to file, and then sees va_lists that are not there.
set -euo pipefail

# How far the analyzer follows each function's paths. Its own default, 225000, takes four times as long.
nodes=${TIDY_NODES:-40000}
passed=${XDG_CACHE_HOME:-$HOME/.cache}/gristmill/clang-tidy-$nodes
inputs=$(cc -MM -MG -Icore "$1" | grep -oE '[^ ]+\.[ch]\b' | while read -r file; do [[ ! -f $file ]] || echo "$file"; done)
key=$(xargs sha256sum .clang-tidy CMakeLists.txt "$(command -v clang-tidy)" <<<"$inputs" | sha256sum | cut -d ' ' -f 1)
[[ ! -e $passed/$key ]] || exit 0

report=$(clang-tidy -p build --quiet --extra-arg={-Xclang,-analyzer-config,-Xclang,"max-nodes=$nodes"} "$1" 2>&1) ||
  { echo "$report" && exit 1; }
mkdir -p "$passed"
touch "$passed/$key"
