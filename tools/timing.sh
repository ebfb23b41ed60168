# shellcheck shell=bash
# Times the steps of a command, and prints how long each took when it ends, however it ends.

TIMES=$(mktemp)
trap 'print_times' EXIT

minutes() { printf '%d:%02d' $(($1 / 60)) $(($1 % 60)); }

# timed NAME COMMAND...
timed() {
  local started=$SECONDS
  say "$1"
  "${@:2}"
  printf '%7s  %s\n' "$(minutes $((SECONDS - started)))" "$1" >>"$TIMES"
}

print_times() {
  [[ ! -s $TIMES ]] || { cat "$TIMES" && printf '%7s  in all\n' "$(minutes $SECONDS)"; } >&2
  rm -f "$TIMES"
}
