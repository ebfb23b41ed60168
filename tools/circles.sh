# shellcheck shell=bash
# Finds includes that go round in a circle. The build already keeps them from pointing to a layer above.

# Prints "INCLUDER INCLUDED" for each include within core/FOLDER, with both names cut where PATTERN matches.
# include_pairs FOLDER PATTERN
include_pairs() {
  grep -rHo "^#include \"$1/[^\"]*" "core/$1" |
    sed -E "s,^core/$1/,,; s,:#include \"$1/, ,; s,$2,,g"
}

# tsort names the members of each circle, and fails.
check_circles() {
  local folder
  for folder in features game; do
    include_pairs "$folder" '(/[^ ]*|\.[ch])' | tsort >/dev/null || { say "These folders of core/$folder include each other" && return 1; }
  done
  for folder in base net game/{colony,enchant,exchange,golem,quarry}; do
    include_pairs "$folder" '\.[ch]' | tsort >/dev/null || { say "These files of core/$folder include each other" && return 1; }
  done
}
