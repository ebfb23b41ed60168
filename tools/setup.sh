# shellcheck shell=bash
# Installs what is missing: Debian packages, npm packages, and the Lua checkers and SeaweedFS from conda-forge.

has() { command -v "$1" >/dev/null; }

has_node() { has npm && node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)'; }

# A later release may have renamed it, and then the new package provides the old name.
is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ||
    grep -qE "^installed.* $1([ ,]|$)" <<<"$(dpkg-query -W -f '${db:Status-Status} ${Provides}\n')"
}

# Runs a command as root. An ordinary user goes through sudo, which may ask for their password.
as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

can_be_root() { ((EUID == 0)) || { has sudo && { sudo -n true 2>/dev/null || sudo -v; }; }; }

# need_packages PURPOSE...
need_packages() {
  local wanted=() missing=() purpose packages package
  while read -r purpose packages; do
    [[ " $* " == *" $purpose "* ]] && read -ra wanted <<<"${wanted[*]} $packages"
  done <vendor/debian-packages.txt
  has_node || wanted+=(nodejs npm)

  if ! has dpkg-query; then
    say "This is not Debian or Ubuntu, so nothing is installed. The build needs your system's equivalents of:"
    echo "  ${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  if ! can_be_root; then
    say "That takes root, and sudo is missing or refused. Have an administrator run this, then try again:"
    echo "  apt-get install --no-install-recommends ${missing[*]}" >&2
    exit 1
  fi
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_npm_packages() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] && return
  say "Installing npm packages"
  npm ci --no-audit --no-fund --loglevel=error
}

need_lua_checkers() {
  PATH=$PWD/.tools/bin:$PATH
  cmp -s vendor/conda-packages.txt .tools/packages.txt && return
  if has micromamba; then
    say "Installing the Lua checkers into .tools"
    rm -rf .tools
    micromamba create --yes --quiet --prefix "$PWD/.tools" --channel conda-forge --file vendor/conda-packages.txt
    cp vendor/conda-packages.txt .tools/packages.txt
  elif ! has stylua || ! has lua-language-server; then
    say "Put micromamba on PATH and this will install them, or else install these yourself:"
    cat vendor/conda-packages.txt >&2
    exit 1
  fi
}

# Bun and Colyseus, and the Node that Colyseus needs, which is newer than Debian's.
need_peers() {
  [[ tests/bench/node_modules/.package-lock.json -nt tests/bench/package-lock.json ]] ||
    npm ci --prefix tests/bench --no-audit --no-fund --loglevel=error
  [[ -x build/node/bin/node ]] || micromamba create --yes --quiet --prefix "$PWD/build/node" --channel conda-forge nodejs=22
}

# The S3 server that the tests of backups run against.
need_seaweedfs() {
  [[ -x build/seaweedfs/bin/weed ]] && return
  has micromamba || { say "The tests need SeaweedFS. Put micromamba on PATH and this will install it." && exit 1; }
  say "Installing SeaweedFS into build/seaweedfs"
  micromamba create --yes --quiet --prefix "$PWD/build/seaweedfs" --channel conda-forge seaweedfs=4.18
}

# unpack PACKAGE FOLDER
unpack() {
  say "Unpacking $1 into ${2#"$PWD"/}"
  ! can_be_root || as_root apt-get update -qq
  mkdir -p "$2"
  (cd "$2" && apt-get download -qq "$1" 2>/dev/null && dpkg-deb --extract "$1"_*.deb . && rm "$1"_*.deb)
}

# Installing it would start a public server. It looks for its own scripts beside its folder.
need_luanti() {
  [[ -L build/luanti/usr/lib/builtin ]] && return
  unpack minetest-server "$PWD/build/luanti"
  unpack minetest-data "$PWD/build/luanti"
  ln -s ../share/games/minetest/builtin build/luanti/usr/lib/builtin
}

# Installing these would start their services, so they are only unpacked. The libraries that they need are listed under `test`.
need_unpacked_programs() {
  local package packages folder=$PWD/build/unpacked
  PATH=$folder/usr/bin:$folder/usr/sbin:$PATH
  read -ra packages < <(sed -n 's/^unpack //p' vendor/debian-packages.txt)
  for package in "${packages[@]}"; do
    has "$package" || unpack "$package" "$folder"
  done
}
