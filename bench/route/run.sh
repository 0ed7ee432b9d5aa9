#!/usr/bin/env bash
# merit route with 64 connections to an API that takes 20 ms, against nginx, which checks no key and logs nothing.
# shellcheck source=bench/lib.sh
source bench/lib.sh
# shellcheck source=test/support/serve.sh
source test/support/serve.sh
trap stop_serving EXIT

nginx=$PWD/build/nginx/usr
free_port() { /usr/bin/python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }

# start_nginx NAME PORT WORKERS HTTP_SETTINGS
start_nginx() {
  local kind
  {
    echo "load_module $nginx/lib/nginx/modules/ngx_http_echo_module.so; daemon off; pid $1.pid; worker_processes $3;"
    echo 'events { worker_connections 1024; } http { access_log off; keepalive_requests 1000000;'
    for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $1_temp;"; done
    echo "$4 }"
  } >"$WORK/$1.conf"
  "$nginx/sbin/nginx" -p "$WORK" -c "$1.conf" -e stderr &
  servers+=($!)
  curl -sf -o /dev/null --retry 5 --retry-connrefused "http://127.0.0.1:$2/"
}

api_port=$(free_port)
hits=$(printf '{"title": "A made-up page", "url": "https://example.org/%s", "score": 0.5}, ' {1..10})
start_nginx api "$api_port" 1 "server { listen 127.0.0.1:$api_port; default_type application/json;
  location / { echo_read_request_body; echo_sleep 0.02; echo '{\"hits\": [${hits%, }]}'; } }"
proxy_port=$(free_port)
start_nginx proxy "$proxy_port" auto "
  upstream api { server 127.0.0.1:$api_port; keepalive 128; keepalive_requests 1000000; }
  server { listen 127.0.0.1:$proxy_port reuseport;
    location / { proxy_pass http://api; proxy_http_version 1.1; proxy_set_header Connection ''; } }"

sql -c "SELECT merit.create_board('apis', 'agent_pick')" -c "SELECT apis.add_subject('findly')" >/dev/null
key=$(merit key add --scope route --quota 1000000000 apis crowd)
cat >"$WORK/apis.json" <<JSON
{"router": {"daily_bad_calls": 1e9}, "subjects": {"findly": {"api": {
  "url": "http://127.0.0.1:$api_port/route", "body": {"query": "{query}"}, "results": "/hits", "price_usd": 0.001}}}}
JSON
exec {announcement}< <(exec merit route --config "$WORK/apis.json" --listen 127.0.0.1:0 apis)
servers+=($!)
read -r _ _ url <&"$announcement"

# load URL: prints a call's mean time, and adds the number of answers to a file.
load() {
  local mean answers failures
  read -r _ mean answers failures < <(wrk -t 1 -c 64 -d $((1 + SECONDS_EACH)) --timeout 30 -s bench/route/load.lua \
    -H "Authorization: Bearer $key" "${1}route" | grep ^result)
  ((failures == 0)) || {
    echo "$failures calls to $1 failed" >&2
    exit 1
  }
  echo "$1 $answers" >>"$WORK/answers"
  echo "$mean"
}

baseline=http://127.0.0.1:$proxy_port/
load "$url" >/dev/null
load "$baseline" >/dev/null
race 'a call to a 20 ms API, durably logged, against nginx' '<=1.05' "load $url" "load $baseline"

# wrk does not count the calls that are in flight as it ends.
awk -v url="$url" -v logged="$(sql -c 'SELECT count(*) FROM apis.traces WHERE status = 200 AND result_count = 10')" '
  $1 == url { answered += $2; in_flight += 64 }
  END {
    printf "%d calls were answered, and %d logged\n", answered, logged
    exit !(logged >= answered && logged <= answered + in_flight)
  }' "$WORK/answers"

# The router prints a summary as it ends.
stop_serving
cat <&"$announcement" >/dev/null
