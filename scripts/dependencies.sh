#!/usr/bin/env bash
# Usage: dependencies.sh build|bench|test|test-ops|lint|package|test-install|test-bare-debian
# Installs the Debian or Ubuntu packages that the job needs and the machine lacks. It upgrades and removes none.
# With MERIT_COMMAND=OFF, it leaves out those that only the merit command needs.
set -euo pipefail

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

refreshed=false
apt_get() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  if ! $refreshed; then
    "${as_root[@]}" apt-get update -qq
    refreshed=true
  fi
  (($# == 0)) || "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

# The server that is here already, or else the one that the distribution ships.
server_version() {
  local version
  version=$("${PG_CONFIG:-pg_config}" --version 2>/dev/null) || {
    apt_get >&2
    version=$(apt-cache depends postgresql | grep -m1 -o 'postgresql-[0-9]\+')
  }
  sed -E 's/[^0-9]*([0-9]+).*/\1/' <<<"$version"
}

if [[ ${PG_CONFIG:-pg_config} != pg_config ]] && ! command -v "$PG_CONFIG" >/dev/null; then
  echo "error: PG_CONFIG is $PG_CONFIG, and there is no such program." >&2
  exit 1
fi

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian or Ubuntu. Install the equivalents of the packages in $0 yourself." >&2
  exit 0
fi

packages=(g++ make cmake libboost-dev libeigen3-dev libutf8proc-dev nlohmann-json3-dev)
if [[ ${MERIT_COMMAND:-} != OFF ]]; then
  packages+=(libboost-program-options-dev libcsv-dev libgit2-dev libpq-dev git time)
  packages+=(libssl-dev libkainjow-mustache-dev libmd4c-dev libmd4c-html0-dev liburiparser-dev libxml2-dev)
  # Either of libcurl's packages of headers will do, and they cannot be installed together.
  is_installed libcurl4-gnutls-dev || packages+=(libcurl4-openssl-dev)
fi
server=(postgresql-@ postgresql-server-dev-@)
case $1 in
test)
  packages+=(libgtest-dev libtap-parser-sourcehandler-pgtap-perl python3-jsonschema curl jq)
  server+=(postgresql-@-pgtap)
  ;;
lint)
  packages+=(libgtest-dev clang-format clang-tidy shellcheck sqlfluff)
  server+=(postgresql-@-plpgsql-check)
  ;;
test-ops)
  packages+=(libgtest-dev perl pgbouncer procps curl jq python3)
  command -v npm >/dev/null || packages+=(nodejs npm)
  # Ubuntu has only a snap. The site's test skips where there is no browser.
  if grep -qsx ID=debian /etc/os-release; then packages+=(chromium); fi
  ;;
# Without OpenBLAS, Debian's SciPy is a far slower baseline than most people's.
bench)
  packages+=(python3-scipy python3-psycopg2 libopenblas0 curl wrk)
  command -v npm >/dev/null || packages+=(nodejs npm)
  ;;
package) packages+=(dpkg-dev) ;;
test-install) packages+=(dpkg-dev groff-base pgxnclient) ;;
test-bare-debian) packages+=(debootstrap) ;;
esac

# A server from elsewhere is its owner's to equip, but the tests can lend it the distribution's pgTAP.
bindir=$("${PG_CONFIG:-pg_config}" --bindir 2>/dev/null) || bindir=/usr/lib/postgresql/
if [[ $bindir == /usr/lib/postgresql/* ]]; then
  version=$(server_version)
  packages+=("${server[@]/@/$version}")
elif [[ $1 == test && ! -e $("${PG_CONFIG:-pg_config}" --sharedir)/extension/pgtap.control ]]; then
  compgen -G '/usr/share/postgresql/*/extension/pgtap.control' >/dev/null || packages+=(pgtap)
fi

missing=()
for package in "${packages[@]}"; do
  is_installed "$package" || missing+=("$package")
done
if ((${#missing[@]} > 0)); then
  echo "Installing ${missing[*]}"
  apt_get install -y --no-install-recommends --no-upgrade --no-remove "${missing[@]}"
fi

# from_npm PACKAGE_JSON FOLDER
from_npm() {
  [[ ! -d $2/node_modules ]] || return 0
  install -D -m 644 "$1" "$2/package.json"
  npm install --prefix "$2" --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
}

# unpack FOLDER PACKAGE...: for a package such as nginx, whose installation would start a service.
unpack() {
  [[ ! -d $1/usr ]] || return 0
  local archive
  mkdir -p "$1"
  apt_get
  (cd "$1" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${@:2}")
  for archive in "$1"/*.deb; do dpkg-deb -x "$archive" "$1"; done
}

# Debian's node-pg runs only on Debian's own Node, so the example client's library comes from npm. So do the
# browser's driver and axe-core.
if [[ $1 == test-ops ]]; then
  from_npm examples/clients/package.json build/node
  from_npm test/support/browser/package.json build/browser
elif [[ $1 == bench ]]; then
  from_npm bench/serve/package.json build/bench_node
  unpack build/nginx nginx libnginx-mod-http-echo
fi
