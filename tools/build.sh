# shellcheck shell=bash
# Builds the client and the server.

build_client() {
  need_npm_packages
  local page=client/dist/index.html
  [[ -f $page && -z $(find client package-lock.json -path client/dist -prune -o -newer $page -print -quit) ]] && return
  say "Building the client"
  npm run --silent build
  touch $page
}

# build_server FOLDER [CMAKE_OPTION...]
build_server() {
  say "Building $1/gristmill"
  local generator=(-G Ninja)
  [[ -f $1/CMakeCache.txt ]] && generator=()
  cmake -S . -B "$1" "${generator[@]}" --log-level=WARNING "${@:2}" >/dev/null
  cmake --build "$1" --parallel
}

build_game() {
  need_packages build
  build_client
  build_server build
}
