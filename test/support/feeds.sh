# shellcheck shell=bash
# For tests of merit collect. Source tap.sh first.
# shellcheck source=test/support/stand_in.sh
source test/support/stand_in.sh
feeds=''

# start_feeds: GitHub is then at $feeds, and Hacker News at $feeds/hn.
start_feeds() {
  echo '{}' >"$WORK/world.json"
  stand_in feeds test/support/feeds.py "$WORK/world.json"
}

# world JQ_FILTER: changes what they serve, and forgets past requests. See feeds.py.
world() {
  jq -c "$1" "$WORK/world.json" >"$WORK/world.new"
  mv "$WORK/world.new" "$WORK/world.json"
  forget_requests feeds
}

# settings JQ_OBJECT: writes $WORK/settings.json, with the stand-ins' URLs and no waiting unless it says otherwise.
settings() {
  jq -n --arg url "$feeds" '{github: {url: $url, longest_wait_seconds: 0},
    hacker_news: {url: ($url + "/hn"), longest_wait_seconds: 0}} * '"$1" >"$WORK/settings.json"
}

# collect BOARD [OPTION...]: prints the exit status and the summary on one line, and keeps the rest for messages.
collect() {
  local status=0
  timeout 60 merit collect --config "$WORK/settings.json" "$@" >"$WORK/summary" 2>"$WORK/messages" || status=$?
  { echo "$status" && cat "$WORK/summary"; } | sed 's/^ *//; s/  */ /g' | paste -sd '|'
}

# messages [PATTERN]: the last run's, or the parts of them that match.
messages() { grep -Eo -- "${1:-.*}" "$WORK/messages" || true; }
