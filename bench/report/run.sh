#!/usr/bin/env bash
# merit report on ten times the subjects and evidence, and the memory of merit export.
# shellcheck source=bench/lib.sh
source bench/lib.sh

# make_board NAME SUBJECTS VOTES: each subject has a price and three releases. The votes favour a few of them.
make_board() {
  sql >/dev/null <<SQL
SELECT merit.create_board('$1', 'agent_index'), setseed(0.5);
INSERT INTO $1.subjects (slug) SELECT 'org/tool' || n FROM generate_series(1, $2) AS n;
SELECT count($1.set_price(slug, round(random() * 200), effective_at => now() - interval '99 days')) FROM $1.subjects;
SELECT count($1.log_release(slug, 'v' || n, now() - random() * interval '99 days')) FROM $1.subjects, generate_series(1, 3) AS n;
SELECT count($1.import_vote(
    'org/tool' || 1 + floor(random() ^ 2 * $2), floor(random() * 3)::integer - 1, 'voter' || n,
    now() - interval '60 days' * (1 - n::float8 / $3)))
FROM generate_series(1, $3) AS n;
SELECT $1.publish();
VACUUM ANALYZE;
SQL
}

fresh() {
  rm -rf "$WORK/out"
  elapsed "$@"
}

subjects=$(scaled 10000)
make_board large "$subjects" $((subjects * 20))
make_board small $((subjects / 10)) $((subjects * 2))

merit report large "$WORK/out" >/dev/null
[[ $(find "$WORK/out/subjects" -type f | wc -l) == "$subjects" ]] || {
  echo 'the report lacks pages' >&2
  exit 1
}
# Linear is 10. Sorting and a colder cache add a little.
race "merit report, $subjects subjects / a tenth of them" '<=12' \
  "fresh merit report large $WORK/out" "fresh merit report small $WORK/out"
rm -rf "$WORK/out"

within 'merit export: its memory' $(($(command time -f %M merit export large "$WORK/out" 2>&1 >/dev/null) / 1024)) 100 MB
rm -rf "$WORK/out"
