# shellcheck shell=bash
# Starting servers in the scratch folder, and talking to them.

# The server refuses to run as root.
as_server() {
  if ((EUID == 0)); then
    (cd / && setpriv --reuid=nobody --regid=nogroup --clear-groups "$@")
  else
    "$@"
  fi
}

# start_server NAME: starts the data folder $SCRATCH/NAME, which logs to $SCRATCH/NAME.log.
start_server() {
  as_server env ${SERVER_PRELOAD:+"LD_PRELOAD=$SERVER_PRELOAD"} \
    pg_ctl start -s -w -t 300 -D "$SCRATCH/$1" -l "$SCRATCH/$1.log"
}

# new_cluster NAME PORT [SETTING...]: the port only names the socket.
new_cluster() {
  local name=$1 port=$2
  shift 2
  as_server initdb -D "$SCRATCH/$name" -U postgres -A trust -E UTF8 --locale=C.UTF-8 --no-sync >/dev/null
  printf '%s\n' "listen_addresses = ''" "unix_socket_directories = '$SCRATCH'" "port = $port" "timezone = 'UTC'" "$@" \
    >>"$SCRATCH/$name/postgresql.conf"
  start_server "$name"
}

# sql [PSQL_ARGUMENT...]: psql for scripts. It prints bare values and stops at the first error.
sql() { psql -XqAt -v ON_ERROR_STOP=1 "$@"; }

fresh_database() {
  sql -d postgres -c 'SET client_min_messages = warning' -c "DROP DATABASE IF EXISTS $1" -c "CREATE DATABASE $1"
  sql -d "$1" -c 'CREATE EXTENSION merit'
}
