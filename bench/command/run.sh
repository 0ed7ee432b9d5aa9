#!/usr/bin/env bash
# How the commands that read a board grow, over the survey's boards of every method.
# shellcheck source=bench/lib.sh
source bench/lib.sh

# load DATABASE SUBJECTS
load() {
  fresh_database "$1"
  sql -d "$1" -v subjects="$2" -v events=$((10 * $2)) -f bench/survey/calls.sql \
    -c "SELECT * FROM on_each_board('SELECT @.publish()')" >/dev/null
}

# on_every_board DATABASE COMMAND
on_every_board() {
  local method folder=()
  for method in sql/methods/*; do
    [[ $2 == show || $2 == verify ]] || folder=("$WORK/out/${method##*/}")
    PGDATABASE=$1 merit "$2" "of_${method##*/}" "${folder[@]}"
  done
}

timed() { rm -rf "$WORK/out" && mkdir "$WORK/out" && elapsed on_every_board "$@"; }

subjects=$(scaled 10000)
load usual $((subjects / 10)) &
load large "$subjects"
wait $!
# A sample here is already the sum over every method.
FEWEST_ROUNDS=2
for command in show verify export report; do
  race "merit $command, each method at $subjects subjects / a tenth" '<=12' "timed large $command" "timed usual $command"
done
rm -rf "$WORK/out"
sql -c 'DROP DATABASE usual' -c 'DROP DATABASE large'
