# shellcheck shell=bash
# merit mirror, on a board of every method.
# shellcheck source=test/support/reader.sh
source test/support/reader.sh
source test/support/mirrors.sh

sql >/dev/null <<'SQL'
SELECT count(*) FROM on_each_board($$SELECT @.add_subject('s1', '=HYPERLINK("x"); DROP TABLE fixtures; --')$$);
SELECT count(*) FROM on_each_board('SELECT @.publish()');
SELECT count(*) FROM on_each_board('SELECT @.revise_formula($1, ''Made up.'')');
SELECT count(*) FROM on_each_board($$SELECT @.retire('s2', 'Made up.')$$);
SELECT count(*) FROM on_each_board($$SELECT @.rename_subject('s3', 'third')$$);
SELECT count(*) FROM on_each_board($$SELECT @.merge_subjects('s8', 's7', 'Made up.')$$);
SELECT of_agent_index.retract('votes', '{3, 4}', 'Made up.'), of_custom.retract('measurements', '{5}', 'Made up.');
SELECT of_agent_pulse.erase('reports', '{60}', 'Made up.'), of_agent_pick.erase('benchmark_runs', '{2}', 'Made up.');
SELECT feed_all(40);
SELECT count(*) FROM on_each_board('SELECT @.publish()');
SELECT feed_all(20), of_agent_index.revise_formula('{"daily_limit": 9}', 'Made up.');
SQL

# What a forger does after an edit: makes every digest and checksum agree with it.
reseal() {
  local id previous=null
  for id in 1 2; do
    sed -i -E "s/\"previous\": [^,]*/\"previous\": $previous/" "publications/$id/manifest.json"
    previous=\"$(sha256sum <"publications/$id/manifest.json" | cut -c-64)\"
    perl -0pi -e "s/(\"id\": $id,\\s*\"digest\": )\"\\w+\"/\$1$previous/" export.json
  done
  find . -type f ! -name SHA256SUMS ! -name '.*' -printf '%P\0' | xargs -0 sha256sum >../sums && mv ../sums SHA256SUMS
}

# forge BOARD COMMANDS: prints what goes wrong when the result is mirrored, and whether there is a board.
forge() {
  rm -rf "$WORK/forged"
  cp -r "$WORK/$1" "$WORK/forged"
  (cd "$WORK/forged" && eval "$2" && reseal)
  { timeout 60 merit mirror "$WORK/forged" forged 2>&1 || echo "exit $?"; } |
    sed -nE 's/^FAILED +(.*[^ ])  +(\w+ of \w+).*/\1: \2/p; s/row [0-9]+/row N/; s/^merit: error: //p; /^exit/p'
  sql -c "SELECT 'kept' FROM merit.boards, merit.drop_board(name, name) WHERE name = 'forged'"
}

for board in "${boards[@]}"; do
  as_reader export "$board" "$WORK/$board" >/dev/null
  check_mirror "$board" "$WORK/$board" "$board"
  merit export "${board}_again" "$WORK/again" >/dev/null
  silent "$board: the mirror exports the same rows" diff -r "$WORK/$board/logs" "$WORK/again/logs"
  is "$(forge "$board" "sed -i -E 's/\"score\": [0-9.]+/\"score\": 0.0123/' publications/1/manifest.json" | sed -E 's/ of \w+$//')" \
    $'publication 1 leaderboard: score\nexit 1\nkept' "$board: a forged score fails, though its chain is whole"
done

# on_mirrors QUERY: the distinct results or errors of a query, where @ is the mirror and # each of its logs.
on_mirrors() {
  sql "${@:2}" -v query="$1" -v ON_ERROR_STOP=0 2>&1 <<'SQL' | sed -E 's/of_\w+/B/; s/^.*ERROR: +//; /^(HINT|CONTEXT|SQL|PL)/d' | sort -u
SELECT DISTINCT replace(replace(:'query', '@', name), '#', log)
FROM merit.boards, merit.board_logs(name::regnamespace) WHERE name LIKE '%again' \gexec
SQL
}
closed='board B is a mirror, and takes no rows'
is "$(on_mirrors 'INSERT INTO @.# DEFAULT VALUES')" "$closed" 'no log of a mirror takes a row'
is "$(on_mirrors 'SELECT @.publish()')$(on_mirrors "SELECT @.revise_formula('{}', 'Made up.')")" "$closed$closed" \
  'nor a publication or a formula'
is "$(sql -c "SELECT of_agent_index_again.vote('s1', 'better', '192.0.2.1', 'a browser')" 2>&1 | grep -c 'is a mirror')" 1 'nor a vote'
is "$(on_mirrors "SELECT detail FROM @.verify() WHERE item = 'mirror'")" \
  'of B: flags, and all else that intake decided, are taken as given' 'a mirror says what it takes as given'
is "$(sql -c 'SELECT count(*), count(visitor), count(address) FROM of_agent_index_again.votes')" '760|0|0' 'it has every vote and no voter'
is "$(sql -c 'SELECT count(*) FROM of_agent_index_again.vote_audit')" 0 'so the audit of flags is empty'
is "$(sql -c 'TABLE of_agent_pick_again.reputations ORDER BY 1')" "$(sql -c 'TABLE of_agent_pick.reputations ORDER BY 1')" \
  'what is not exported is made again'

# Decoded as docs/reference/formats.md says, with none of merit's code.
is "$(perl -F'\t' -lane '($hex) = grep s/^\\\\x//, @F; ($id, $share, $bits, @values) = unpack "l< d< C d<*", pack "H*", $hex;
  print join "|", "s$id", $share, (qw(code_quality reliability speed value usability limits))[$_], shift @values
    for grep $bits >> $_ & 1, 0 .. 5' "$WORK/of_agent_pulse/publications/2/classifications.copy" | sort)" \
  "$(sql -c 'SELECT of_agent_pulse.subject_slug(subject), attribution, dimension, value FROM of_agent_pulse.mentions WHERE classification_id BETWEEN 751 AND 790' | sort)" \
  'packed mentions are as documented'
is "$(perl -le '$hash = 2166136261; $hash = ($hash ^ $_) * 16777619 % 2**32 for unpack "C*", "stars"; print unpack "q", pack "Q", $hash << 32 | 3')" \
  "$(sql -c "SELECT DISTINCT series FROM of_custom.measurements WHERE component = 'stars' AND subject = 's3'")" 'and so is a series'

sql -d postgres -c 'CREATE DATABASE mirror_restored'
pg_dump -N 'of_*[^n]' -N public | sql -d mirror_restored >/dev/null
sql -d mirror_restored -c 'SELECT count(*) FROM merit.boards, merit.upgrade_board(name)' >/dev/null
is "$(on_mirrors 'SELECT bool_and(ok) FROM @.verify()' -d mirror_restored) $(on_mirrors 'INSERT INTO @.# DEFAULT VALUES' -d mirror_restored)" \
  "t $closed" 'after a dump and an upgrade, a mirror verifies and is closed'

# refused DESCRIPTION BOARD COMMANDS MESSAGE
refused() { is "$(forge "$2" "$3")" "$4"$'\nexit 2' "$1 is refused, and leaves no board"; }
# cell LOG COLUMN TEXT [CSV]: changes the last row of a log, and of its sheet.
cell() {
  local place
  place=$(head -n 1 "logs/$1.csv" | tr , '\n' | grep -nF "\"$2\"" | cut -d: -f1)
  TEXT=$3 perl -i -F'\t' -lape "\$F[$place - 1] = \$ENV{TEXT}, \$_ = join qq(\t), @F if eof" "unsealed/$1.copy"
  TEXT=${4:-$3} perl -i -lpe "s/^((?:[^,]*,){$((place - 1))})[^,]*/\$1\$ENV{TEXT}/ if eof" "logs/$1.csv"
}
everywhere() { sed -i "$1" export.json publications/*/manifest.json "${@:2}"; }
unlogged='cannot have been logged'

refused 'SQL for a method' of_custom "everywhere 's/\"custom\"/\"x; DROP TABLE fixtures\"/'" 'unknown method "x; DROP TABLE fixtures"'
refused 'SQL for a column' of_agent_index "everywhere 's/\"flag\"/\"flag) FROM PROGRAM --\"/' logs/votes.csv" \
  'votes has no public column "flag) FROM PROGRAM --"'
refused 'a private column' of_agent_index "everywhere 's/\"flag\"/\"visitor\"/' logs/votes.csv" 'votes has no public column "visitor"'
refused 'a table that is no log' of_agent_index "everywhere 's/\"retractions\"/\"indexes\"/'; mv logs/{retractions,indexes}.csv" \
  'the export names "indexes", which is no log of its method'
refused 'a cut that goes back' of_agent_index "sed -i 's/\"last_id\": 740/\"last_id\": 9/' publications/2/manifest.json" \
  '"publications/2/manifest.json": publication 2 ends "votes" before the publication before it did'
refused 'a second leaderboard' of_custom "sed -i 's/^{/{\"leaderboard\": [], /' publications/1/manifest.json" \
  '"publications/1/manifest.json": manifest "1" is not written as publish() writes it'
refused 'a number that swells' of_custom "sed -i 's/\"id\": 1,/\"id\": 1, \"x\": 0.1e-600,/' publications/1/manifest.json" \
  '"publications/1/manifest.json": a number of 602 digits is too long'
refused 'a formula that no board takes' of_agent_index "sed -i 's/10 days/9999 years/' unsealed/formulas.copy && sed -i '\$s/10 days/9999 years/' logs/formulas.csv" \
  "$(sql -c "SELECT of_agent_index.revise_formula('{\"vibe_window\": \"9999 years\"}', 'x')" 2>&1 | sed -n 's/^ERROR: *//p')"
refused 'a vote worth 100' of_agent_index 'cell votes value 100' "row N of votes $unlogged: its value is not -1, 0 or 1"
refused 'a vote that counts for another' of_agent_index 'cell votes subject_id 8' \
  "row N of votes $unlogged: its subject_id is not that of its subject"
refused 'a measurement in another series' of_custom 'cell measurements series 8' \
  "row N of measurements $unlogged: its series is not that of its subject and component"
refused 'a rating that replaces a stranger' of_custom 'cell ratings first_id 999999' \
  "row N of ratings $unlogged: it is linked to no earlier rating of its series"
refused 'a game of another pair' of_pairwise 'cell comparisons b_id 8' "row N of comparisons $unlogged: its b_id is not that of its b"
refused 'NaN' of_agent_pick "cell traces latency_ms NaN '\"NaN\"'" "row N of traces $unlogged: its latency_ms is not a finite number"
refused 'an endless time' of_agent_index "cell votes cast_at infinity '\"infinity\"'" "row N of votes $unlogged: its cast_at is not a moment"
refused 'a cell of the wrong type' of_agent_index 'cell votes value 1e5' \
  '"unsealed/votes.copy": invalid input syntax for type smallint: "1e5"'
refused 'mentions cut short' of_agent_pulse "cell classifications mentions '\\\\x01' '\"\\x01\"'" \
  'packed mentions are cut short or hold an impossible number'
refused 'an endless line' of_custom 'head -c 65000000 /dev/zero >>current/subjects.csv' \
  'current/subjects.csv has a text of over 64000000 bytes'

sed -i 5d "$WORK/of_custom/publications/1/measurements.copy"
is "$(status merit mirror "$WORK/of_custom" broken) $(status merit mirror "$WORK/of_agent_index" broken --digest "$(printf %064d 0)")" \
  '1 1' 'a broken seal and a wrong digest fail'
is "$(merit mirror "$WORK/of_agent_index" of_custom 2>&1 | head -n 1)" 'merit: error: the name "of_custom" is taken' 'so does a name in use'
is "$(sql -c "SELECT count(*) FROM pg_namespace WHERE nspname IN ('broken', 'forged')")" 0 'and none of them leaves a schema'
done_testing
