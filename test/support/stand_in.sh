# shellcheck shell=bash
# Stand-ins for outside services: see stand_in.py. Source tap.sh first, or set WORK to a folder.
export no_proxy='*'
declare -A stand_in_pids=()

# stand_in NAME HANDLER.py [ARGUMENT...]: starts one, and sets the variable NAME to its URL. It ends with this shell.
stand_in() {
  local announcement
  announcement=$(mktemp -u "$WORK/url.XXXXXX")
  mkfifo "$announcement"
  forget_requests "$1"
  /usr/bin/python3 -B test/support/stand_in.py "$2" "$WORK/$1.requests" "${@:3}" >"$announcement" &
  stand_in_pids[$1]=$!
  read -r "${1?}" <"$announcement"
}

# stop_stand_in NAME: afterwards its port refuses connections.
stop_stand_in() {
  kill "${stand_in_pids[$1]}"
  wait "${stand_in_pids[$1]}" 2>/dev/null || true
}

# requests NAME [JQ_FILTER]: of the array of those that it has received. By default, their number.
requests() { jq -crs "${2:-length}" "$WORK/$1.requests"; }
forget_requests() { : >"$WORK/$1.requests"; }

# await_requests NAME COUNT: returns once it has received so many, and fails after half a minute.
await_requests() {
  local deadline=$((SECONDS + 30))
  until (($(wc -l <"$WORK/$1.requests") >= $2)); do
    ((SECONDS < deadline)) || return 1
    sleep 0.02
  done
}
