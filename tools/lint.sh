# shellcheck shell=bash
# Formatters and linters look at all code; the type checkers at source alone.

# Every file with one of these patterns that git does not ignore, each ending in NUL.
files() { git ls-files -z --cached --others --exclude-standard "$@"; }

need_lint_tools() {
  need_packages build test lint
  need_npm_packages
  need_lua_checkers
  build_server build -DGRISTMILL_TESTS=ON
}

# generate FOLDER
generate() {
  mkdir -p "$1/docs" "$1/sdk"
  rm -rf "$1/docs/reference"
  build/gristmill reference --to "$1/docs" >/dev/null
  build/gristmill reference --format config >"$1/docs/config.md"
  build/gristmill reference --format luals >"$1/sdk/gristmill.lua"
}

check_generated() {
  generate build/generated
  for file in docs/reference.md docs/reference docs/config.md sdk/gristmill.lua; do
    diff -ru "$file" "build/generated/$file" || { say "$file is stale; run ./dev format" && return 1; }
  done
}

lint_c() {
  files '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
  check_circles
  files '*.c' | xargs -0 -n 1 -P "$(nproc)" tools/tidy.sh
}

lint_lua() {
  stylua --check .
  luacheck --quiet .
  lua-language-server --check . --checklevel Warning --check_format pretty --logpath build/luals
}

run_lint() {
  timed "Building" need_lint_tools
  timed "Generated files" check_generated
  timed "C" lint_c
  timed "Lua" lint_lua
  timed "TypeScript and JavaScript" npm run --silent lint
  timed "Shell" shellcheck --external-sources dev .ci/run tools/*.sh packaging/gristmillctl packaging/debian/p*
  say "Lint passed"
}

run_format() {
  need_lint_tools
  generate .
  # Only ever added to: see tests/system/promises.test.mjs.
  build/gristmill reference --format names | LC_ALL=C sort -u -o tests/released/names.txt - tests/released/names.txt
  files '*.c' '*.h' | xargs -0 clang-format -i
  stylua .
  npm run --silent format
}
