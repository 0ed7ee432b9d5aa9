#!/usr/bin/env bash
# Installs the last commit from a clone, from its .deb and from its PGXN archive, each into a private copy of the
# server. The README's first example must run on each, once the sources and the build are gone.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
source scripts/cluster.sh

unset BUILD_DIR DESTDIR MAKEFLAGS MAKELEVEL
SCRATCH=$(mktemp -d /tmp/merit.XXXXXX)
trap remove_scratch EXIT
((EUID != 0)) || chown nobody "$SCRATCH"
export PGHOST=$SCRATCH PGPORT=5432
clone=$SCRATCH/source
bindir=$("$PG_CONFIG" --bindir)

in_clone() { make -s -C "$clone" "$@" >/dev/null; }

files_in() { find "$SCRATCH/$1" ! -type d | sort; }

build_files() { find "$clone/build" -type f ! -name install_manifest.txt -printf '%p %T@\n' | sort; }

# refuses_to_install MESSAGE
refuses_to_install() {
  local said
  ! said=$(in_clone install DESTDIR="$SCRATCH/refused" 2>&1) || fail "make install did not stop for: $1"
  [[ $said == *"$1"* && ! -e $SCRATCH/refused ]] || fail "make install said: $said"
}

install_as_sudo_would() {
  local before
  chown -R nobody "$clone"
  before=$(build_files)
  in_clone install DESTDIR="$SCRATCH/clone"
  [[ $(build_files) == "$before" && -z $(find "$clone" -user root) ]] || fail "root wrote to a user's build folder"
  touch "$clone/control/merit.control"
  refuses_to_install 'control/merit.control has changed'
  rm "$clone"/build/*/built_for
  refuses_to_install 'is not built'
}

routes=(clone archive)
[[ $bindir != /usr/lib/postgresql/* ]] || routes+=(package)
for route in "${routes[@]}"; do
  copy_server "$SCRATCH/$route"
done
without_merit=$(files_in archive)

heading 'building a clone'
git clone -q "file://$PWD" "$clone"
in_clone all dist
mv "$clone"/build/merit-*.zip "$SCRATCH/merit.zip"
if [[ -d $SCRATCH/package ]]; then
  in_clone package
  dpkg-deb --extract "$clone"/build/*.deb "$SCRATCH/package"
fi
if ((EUID == 0)); then
  install_as_sudo_would
else
  in_clone install DESTDIR="$SCRATCH/clone"
fi
rm -rf "$clone"

# With DESTDIR set nothing needs sudo, but the client cannot know that.
pgxn_client() { DESTDIR=$SCRATCH/archive pgxn "$1" --pg_config "$PG_CONFIG" --sudo env -- "$SCRATCH/merit.zip" >/dev/null; }

heading 'building the archive'
pgxn_client install

for route in "${routes[@]}"; do
  heading "installed from the $route"
  chmod -R go+rX "$SCRATCH/$route"
  PATH=$SCRATCH/$route$bindir:$PATH
  [[ $(command -v merit) == "$SCRATCH/$route"/* ]] || fail 'the command was not installed'
  new_cluster "$route-data" $((++PGPORT)) 'fsync = off'
  test/install/first_example.sh <README.md || fail 'the first example did not run'
done

heading 'uninstalling'
pgxn_client uninstall
diff <(echo "$without_merit") <(files_in archive) || fail 'make uninstall did not leave the server as it was'
echo 'Every route works.'
