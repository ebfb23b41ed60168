# shellcheck shell=bash
# Runs the test suites and the benchmarks.

# [at_once=FILES] node_tests BUILD_FOLDER FILE...
# A system test spends some of its time waiting, so by default there is one more of them than there are cores.
node_tests() { GRISTMILL_BUILD=$PWD/$1 node --test --test-concurrency="${at_once:-$(($(nproc) + 1))}" --test-reporter=spec "${@:2}"; }

unit_tests() { ctest --test-dir "$1" --output-on-failure --parallel "$(nproc)"; }

# Runs COMMAND once for each line of input, with that line's words added, on every core. Each prints all at once, as it ends.
# shellcheck disable=SC2016
each_in_parallel() { xargs -L 1 -P "$(nproc)" bash -c 'printed=$("$@" 2>&1); code=$?; echo "$printed"; exit $code' - "$@"; }

# The budgets are raised so that a slow or stalled machine fails no spec.
script_tests() {
  local specs
  for specs in {scripts,examples}/*/spec; do
    echo "$(basename "${specs%/spec}") --scripts ${specs%%/*}"
  done | each_in_parallel "$1/gristmill" mod test --set scripts.call_budget=5s --set scripts.load_budget=30s
}

# golden_hashes COMPILER LEVEL
golden_hashes() {
  "$@" -D_GNU_SOURCE -Icore -o "build/golden-$1$2" tests/unit/colony_test.c core/base/*.c core/game/colony/sim/*.c \
    -lcmocka -lsodium -lutf8proc -lyajl -lm -pthread && "build/golden-$1$2"
}
export -f golden_hashes

run_suite() {
  case $1 in
  unit) unit_tests build ;;
  scripts) script_tests build ;;
  system) node_tests build tests/system/*.test.mjs ;;
  limits) node_tests build tests/system/{backups,bad-input,limits,script-fairness,script-sandbox}.test.mjs ;;
  browser) at_once=$(nproc) node_tests build tests/browser/*.test.mjs ;;
  sanitize)
    build_server build-sanitize -DGRISTMILL_TESTS=ON -DGRISTMILL_SANITIZE=ON
    unit_tests build-sanitize
    # AddressSanitizer empties its quarantine in pauses that grow with it, and the script that is running pays for them.
    # The last option takes the place of the limit on memory that other builds run under.
    local -x ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=8:hard_rss_limit_mb=1536
    script_tests build-sanitize
    node_tests build-sanitize tests/system/*.test.mjs
    ;;
  package) node_tests build tests/package/*.test.mjs ;;
  fuzz)
    build_only=gristmill-fuzz build_server build-fuzz -DCMAKE_C_COMPILER=clang -DGRISTMILL_{TESTS,SANITIZE,FUZZ}=ON
    xargs -n 1 <<<"${FUZZ_TARGETS:-command place record enchant import map save model segment webhook}" | each_in_parallel tools/fuzz.sh
    ;;
  long) seq 1 100000 1000000 | xargs -n 1 -P "$(nproc)" build/market-simulation 100000 ;;
  compilers) printf '%s\n' {gcc,clang}' '{-O0,-O2} | each_in_parallel golden_hashes ;;
  luajit)
    build_server build-luajit -DGRISTMILL_TESTS=ON -DGRISTMILL_LUAJIT=ON
    unit_tests build-luajit
    script_tests build-luajit
    node_tests build-luajit tests/system/script-*.test.mjs
    ;;
  *)
    usage >&2
    exit 2
    ;;
  esac
}

run_tests() {
  # `sanitize` has all the system tests. `limits` repeats those that depend on the real allocator.
  (($#)) || set -- unit compilers scripts limits browser package sanitize fuzz luajit
  need_packages build test package
  need_unpacked_programs
  need_seaweedfs
  build_client
  timed "Building" build_server build -DGRISTMILL_TESTS=ON
  for suite; do timed "Testing: $suite" run_suite "$suite"; done
  say "Passed: $*"
}

run_bench() {
  (($#)) || set -- walking proxy chase actors durable shared-market backup restore catch-up crowd sleepers fan-out scripts slow-mod quarry market soak client
  need_packages build test bench
  need_peers
  build_client
  build_server build -DGRISTMILL_TESTS=ON
  for name; do
    [[ $name != scripts ]] || build_server build-luajit -DGRISTMILL_LUAJIT=ON
    [[ $name != chase ]] || need_luanti
    [[ $name != proxy ]] || need_unpacked_programs
    say "Measuring: $name"
    node "tests/bench/$name.mjs"
  done
}
