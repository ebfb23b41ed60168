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
  build/gristmill reference --format markdown >"$1/docs/reference.md"
  build/gristmill reference --format config >"$1/docs/config.md"
  build/gristmill reference --format luals >"$1/sdk/gristmill.lua"
}

check_generated() {
  generate build/generated
  for file in docs/reference.md docs/config.md sdk/gristmill.lua; do
    diff -u "$file" "build/generated/$file" || { say "$file is stale; run ./dev format" && return 1; }
  done
}

run_lint() {
  need_lint_tools
  say "Generated files"
  check_generated
  say "C"
  files '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
  check_circles
  # One file each: clang-tidy 14 carries state from file to file, and then sees va_lists that are not there.
  files '*.c' | xargs -0 -n 1 -P "$(nproc)" clang-tidy -p build --quiet 2>&1 | { grep -v 'warnings\? generated' || true; }
  say "Lua"
  stylua --check .
  luacheck --quiet .
  lua-language-server --check . --checklevel Warning --check_format pretty --logpath build/luals
  say "TypeScript and JavaScript"
  npm run --silent lint
  say "Shell"
  shellcheck --external-sources dev .ci/run tools/*.sh packaging/gristmillctl packaging/debian/p*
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
