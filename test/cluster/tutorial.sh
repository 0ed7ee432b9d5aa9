#!/usr/bin/env bash
# Runs the blocks of docs/tutorial.md in one shell. Each must print what the page shows after it, or else succeed silently.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
export no_proxy='*'

awk -v to="$WORK" '/^```/ { kind = substr($0, 4); step += kind == "sh"; next }
  kind { print > sprintf("%s/%02d.%s", to, step, kind) }' docs/tutorial.md
export TMPDIR=$WORK

# The one departure from the page: its port may be taken, so the site gets a free one.
page_url=http://127.0.0.1:8080/
url='' server=''
trap '[[ -z $server ]] || kill "$server" 2>/dev/null || true' EXIT

# start_site COMMANDS: they start it in the background. Prints its first line, once it has.
start_site() {
  mkfifo "$WORK/announcement"
  exec 3<>"$WORK/announcement"
  eval "${1/merit serve/merit serve --listen 127.0.0.1:0}" >&3
  server=$!
  read -rt 60 announcement <&3
  url=${announcement##* }
  echo "${announcement/"$url"/$page_url}"
}

for step in "$WORK"/*.sh; do
  commands=$(<"$step") exit_status=0
  if [[ $commands == 'merit serve'* ]]; then
    start_site "$commands" >"$WORK/output"
  else
    eval "${commands//"$page_url"/$url}" >"$WORK/output" 2>&1 || exit_status=$?
  fi
  have=$(<"$WORK/output") want=''
  if [[ -f ${step%.sh}.text ]]; then
    want=$(<"${step%.sh}.text")
    pattern=$(sed 's/[][\\*?()]/\\&/g; s/\.\.\./*/g' <<<"$want")
    # shellcheck disable=SC2053 # It is a pattern.
    [[ $have != $pattern ]] || have=$want
  elif ((exit_status != 0)); then
    have+="exit status $exit_status"
  fi
  is "$have" "$want" "${commands%%$'\n'*}"
done

is "$(sql -d postgres -c "SELECT count(*) FROM pg_database WHERE datname ~ '^cafe_'")" 0 'it leaves no database behind'
done_testing
