# shellcheck shell=bash
# A live page scores its subject alone. It must say what the report says, which scores everyone.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/support/serve.sh
source test/support/serve.sh
trap stop_serving EXIT

sql -f test/support/every_board.sql >/dev/null
sql -c "SELECT * FROM on_each_board(\$\$SELECT @.rename_subject('s2', 'renamed', 'A test.')\$\$)" \
  -c "SELECT * FROM on_each_board(\$\$SELECT @.retire('s3', 'A test.')\$\$)" >/dev/null
mapfile -t boards < <(sql -c 'SELECT board FROM fixtures ORDER BY 1')
serve "${boards[@]}"

# The score, the rank, their ranges, and the score of each row of the history.
figures() {
  grep -E 'id="(score|rank)"|within noise|class="back"' "$1"
  sed -n '/<details>/,/<\/details>/s|^<tr><td>[^<]*</td><td class="number">\([^<]*\).*|\1|p' "$1"
}

live() { ask "/$1/subjects/$2.html" >/dev/null && figures "$WORK/body"; }

# Scores move with the clock, so each figure of the report may be the one from just before it, or just after.
subjects=(s1 renamed s3 s8)
for board in "${boards[@]}"; do
  for subject in "${subjects[@]}"; do live "$board" "$subject" >"$WORK/$subject"; done
  merit report "$board" "$WORK/$board" >/dev/null
  for subject in "${subjects[@]}"; do
    is "$(paste <(figures "$WORK/$board/subjects/$subject.html") "$WORK/$subject" <(live "$board" "$subject") |
      awk -F'\t' '$1 != $2 && $1 != $3; END { print (NR > 0) }')" 1 "$subject of $board"
  done
done
done_testing
