# shellcheck shell=bash
# Builds the client, the manual and the server.

build_client() {
  need_npm_packages
  local page=client/dist/index.html
  if [[ ! -f $page || -n $(find client package-lock.json -path client/dist -prune -o -newer $page -print -quit) ]]; then
    say "Building the client"
    npm run --silent build
    touch $page
  fi
  build_manual
}

# It is served and packaged with the client. Building that empties client/dist, so the manual is made elsewhere and copied.
build_manual() {
  has mkdocs || { say "The manual is left out, since mkdocs is not installed" && return; }
  local page=build/manual/index.html
  if [[ ! -f $page || -n $(find docs ./*.md vendor sdk/api_examples tools/manual -newer $page -print -quit) ]]; then
    say "Building the manual"
    PYTHONDONTWRITEBYTECODE=1 mkdocs build --quiet --config-file tools/manual/mkdocs.yml
  fi
  rm -rf client/dist/manual
  cp -r build/manual client/dist/manual
}

# [build_only=TARGET] build_server FOLDER [CMAKE_OPTION...]
build_server() {
  say "Building $1/gristmill"
  local generator=(-G Ninja)
  [[ -f $1/CMakeCache.txt ]] && generator=()
  # With paths made relative, every checkout on the machine shares one cache of compiled files.
  local -x CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
  cmake -S . -B "$1" "${generator[@]}" -DCMAKE_C_COMPILER_LAUNCHER="$(command -v ccache)" --log-level=WARNING "${@:2}" >/dev/null
  cmake --build "$1" --parallel --target "${build_only:-all}"
}

build_game() {
  need_packages build
  build_client
  build_server build
}

# Its version counts commits, so that apt takes a later build for an upgrade.
build_package() {
  need_packages package
  build_game
  local version
  version=$(build/gristmill --version | cut -d ' ' -f 2)+$(git rev-list --count HEAD 2>/dev/null || echo 0)
  rm -rf build/package
  (umask 022 && cpack --config build/CPackConfig.cmake -B build/package -R "$version" >/dev/null)
  say "Install it with: sudo apt-get install ./$(echo build/package/*.deb)"
}
