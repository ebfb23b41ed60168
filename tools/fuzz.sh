#!/usr/bin/env bash
# Runs one fuzz target. It keeps its corpus in build-fuzz, and leaves there any input that crashes it.
set -euo pipefail

corpus=build-fuzz/corpus/$1 log=build-fuzz/$1.log
mkdir -p "$corpus"
# msgpack-c asks for as much memory as a damaged record claims to hold, and copes with a refusal.
export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=64
FUZZ_TARGET=$1 FUZZ_CORPUS=$corpus build-fuzz/gristmill-fuzz "$corpus" -seed=1 -max_len=65536 -timeout=30 \
  -malloc_limit_mb=1000000 -max_total_time="${FUZZ_SECONDS:-10}" -artifact_prefix="build-fuzz/$1-" 2>"$log" ||
  { tail -n 60 "$log" && exit 1; }
echo "$1: $(grep DONE "$log")"
