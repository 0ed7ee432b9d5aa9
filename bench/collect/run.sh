#!/usr/bin/env bash
# "merit collect" at two sizes, against stand-ins on this machine. Ten times the work should take no more than ten
# times as long, give or take the noise.
# shellcheck source=bench/lib.sh
source bench/lib.sh
# shellcheck source=test/support/feeds.sh
source test/support/feeds.sh
start_feeds

# first_run METHOD
first_run() {
  sql -c "SELECT merit.drop_board(name, name) FROM merit.boards WHERE name = 'filled'" \
    -c "SELECT merit.create_board('filled', '$1')" >/dev/null
  elapsed merit collect filled --config "$WORK/settings.json"
}

# posts COUNT: half on each service, of about 600 bytes.
posts() {
  world "def posts(key): [range($1 / 2) | {id: ., (key): (\"Anvil, post \(.). \" * 36), age: (400 * . + 5)}];
    {repositories: {\"acme/anvil\": {issues: posts(\"body\")}}, hacker_news: posts(\"comment_text\")}"
  settings '{subjects: {anvil: {name: "Anvil", github: "acme/anvil", hacker_news: "Anvil"}}}'
  first_run agent_pulse
  same_rows 'SELECT count(*) FROM filled.reports' "SELECT $1::bigint"
}

mkdir -p "$WORK"/project/src
for file in {1..200}; do echo "int f$file;" >"$WORK/project/src/$file.c"; done
git init -q "$WORK/project"
git -C "$WORK/project" add -A
git -C "$WORK/project" -c user.name=Tester -c user.email=tester@example.org commit -qm first

# repositories COUNT: of 200 files.
repositories() {
  settings "{subjects: ([range($1) | {\"r\(.)\": {name: \"R\", clone: \"file://$WORK/project\"}}] | add)}"
  first_run repo_readiness
  same_rows 'SELECT count(*) FROM filled.scans' "SELECT $1::bigint"
}

race "collect $(scaled 10000) posts, against a tenth" '<=12' "posts $(scaled 10000)" "posts $(scaled 1000)"
race "clone and scan $(scaled 100) repositories, against a tenth" '<=12' "repositories $(scaled 100)" "repositories $(scaled 10)"
