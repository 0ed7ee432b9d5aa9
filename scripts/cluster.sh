# shellcheck shell=bash
# Scratch clusters. They run from a private copy of the server's installation with this build in it,
# listen only on a socket in a private folder, and are gone when the script ends. Source common.sh first.

# No setting of the user's may lead a client to another server.
for variable in $(compgen -e PG); do
  [[ $variable == PG_CONFIG ]] || unset "$variable"
done
export PSQLRC=/dev/null PGUSER=postgres PGDATABASE=postgres PGCLIENTENCODING=UTF8

# shellcheck source=scripts/server.sh
source scripts/server.sh

# borrow_pgtap FOLDER: pgTAP is plain SQL, so Debian's copy serves a server that has none.
borrow_pgtap() {
  local control
  for control in /usr/share/postgresql/*/extension/pgtap.control; do
    [[ -e $1/pgtap.control || ! -e $control ]] || ln -s "${control%.control}"* "$1"
  done
}

# move_conda_server FOLDER PROGRAM: conda's server is the exception to what follows. Its installer writes fixed paths
# into the program, each with spare room after it, so our copy gets FOLDER put before them in the same way.
move_conda_server() {
  STAGE=$1 SHARE=$("$PG_CONFIG" --sharedir) LIB=$("$PG_CONFIG" --pkglibdir) perl -0777 -pi -e '
    my $room = "\0" x length $ENV{STAGE};
    s/(\Q$ENV{SHARE}\E|\Q$ENV{LIB}\E)$room\0/$ENV{STAGE}$1\0/g' "$2"
}

# copy_server FOLDER: PostgreSQL finds its files relative to its own program, so a copy of that
# beside links to the rest is an installation that we may add to. It has no merit.
copy_server() {
  local stage=$1 setting from
  for setting in bindir pkglibdir sharedir; do
    from=$("$PG_CONFIG" "--$setting")
    mkdir -p "$stage$from"
    cp -rsn "$from/." "$stage$from"
  done
  find "$stage" -name 'merit*' -type l -delete
  borrow_pgtap "$stage$("$PG_CONFIG" --sharedir)/extension"
  from=$("$PG_CONFIG" --bindir)
  cp --remove-destination "$from"/{postgres,initdb,pg_ctl} "$stage$from"
  [[ ! -d $from/../conda-meta ]] || move_conda_server "$stage" "$stage$from/postgres"
}

# stage_server FOLDER: a copy of the server with this build in it. Prints the copy's bin folder.
stage_server() {
  copy_server "$1"
  DESTDIR=$1 cmake --install "$BUILD_DIR" >/dev/null
  chmod -R go+rX "$1"
  echo "$1$("$PG_CONFIG" --bindir)"
}

remove_scratch() {
  local pid_file
  for pid_file in "$SCRATCH"/*/postmaster.pid; do
    [[ ! -f $pid_file ]] || as_server pg_ctl stop -s -m immediate -D "${pid_file%/*}" || true
  done
  [[ -z ${SERVER_PRELOAD:-} ]] ||
    grep -shE -A 20 'runtime error:|ERROR: AddressSanitizer|Assertion ' "$SCRATCH"/*.log || true
  rm -rf "$SCRATCH"
}

# Makes the private folder. Scripts that it starts share it through SCRATCH.
open_scratch() {
  SCRATCH=$(mktemp -d /tmp/merit.XXXXXX)
  trap remove_scratch EXIT
  PATH=$(stage_server "$SCRATCH/server"):$PATH
  ((EUID != 0)) || chown nobody "$SCRATCH"
  export SCRATCH PATH PGHOST=$SCRATCH
}

# start_scratch [SETTING...]: the usual case of one cluster, named main.
start_scratch() {
  open_scratch
  export PGPORT=5432
  new_cluster main "$PGPORT" "$@"
}
