#!/usr/bin/env bash
# Projects of each ecosystem get the signals that their maintainers would expect, from the command and the database alike.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
source test/methods/repo_readiness/support.sh

names=()
declare -A expected
while read -r first rest; do
  case $first in
  '' | '#') ;;
  '==') names+=("$rest") && tree=$WORK/$rest ;;
  '=>') expected[${names[-1]}]+=$rest$'\n' ;;
  *)
    if [[ $rest == :* ]]; then
      put "$tree/$first" && printf '%b' "${rest#: }" >"$tree/$first"
    elif [[ $rest =~ ^[0-9]+$ ]]; then
      put "$tree/$first" "$rest"
    else
      for path in $first $rest; do put "$tree/$path"; done
    fi
    ;;
  esac
done <test/methods/repo_readiness/repositories.txt
is "$(grep -c 'agent-friendly-code/tree/0c78c4a' docs/methods/repo-readiness.md)" 1 'the manual names the commit that the weights are from'
cd "$WORK"

sql >/dev/null <<'SQL'
SELECT merit.create_board('repos', 'repo_readiness');
CREATE TABLE files (path text, size bigint, content text);
CREATE TABLE cards (card jsonb);
SQL
find "${names[@]}" -type f -printf '%p\t%s\t' -exec base64 -w0 {} \; -printf '\n' | sql -c 'COPY files FROM STDIN'
sql >/dev/null <<'SQL'
SELECT repos.record_scan(repos.add_subject(name), jsonb_agg(jsonb_build_object(
    'path', inner_path, 'size', size,
    'text', CASE WHEN merit.text_matters(inner_path) THEN convert_from(decode(content, 'base64'), 'UTF8') END
)))
FROM files, split_part(path, '/', 1) AS name, substr(path, length(name) + 2) AS inner_path
GROUP BY name;
SQL

for name in "${names[@]}"; do
  is "$(sql -F ' ' -c "SELECT signal, pass, evidence FROM repos.signals WHERE subject = '$name' AND pass > 0")" \
    "${expected[$name]%$'\n'}" "$name has its signals"
done

# agreeing SCAN_ARGUMENT...: how many of the command's results are the database's, in every figure and word.
agreeing() {
  merit scan --json "$@" | sed 's/\\/\\\\/g' | sql -c 'TRUNCATE cards' -c 'COPY cards FROM STDIN'
  sql <<'SQL'
SELECT count(*)
FROM cards INNER JOIN repos.leaderboard AS board ON board.subject = replace(card ->> 'path', '.git', '')
WHERE abs((card -> 'score')::float8 - board.score) < 1e-12
    AND card -> 'signals' = (
        SELECT jsonb_object_agg(signal, jsonb_build_object('pass', pass, 'evidence', evidence))
        FROM repos.signals WHERE subject = board.subject)
    AND card -> 'models' = (SELECT jsonb_object_agg(model, score) FROM repos.model_scores WHERE subject = board.subject)
    AND ARRAY(
        SELECT concat(gap ->> 'signal', key, round(part.value::numeric, 9), gap ->> 'advice')
        FROM jsonb_array_elements(card -> 'improvements') AS gap, jsonb_each(gap -> 'models') AS part ORDER BY 1
    ) = ARRAY(
        SELECT concat(signal, model, round(gain::numeric, 9), advice)
        FROM repos.improvements WHERE subject = board.subject ORDER BY 1)
SQL
}

is "$(agreeing "${names[@]}")" "${#names[@]}" 'the command agrees with the database on plain folders'
for name in "${names[@]}"; do
  commit "$name"
  git clone -q --bare "$name" "$name.git"
done
is "$(agreeing "${names[@]}")" "${#names[@]}" 'and on working trees'
is "$(agreeing --rev main "${names[@]}")" "${#names[@]}" 'and on commits'
is "$(agreeing "${names[@]/%/.git}")" "${#names[@]}" 'and on bare repositories'

views=(-c 'TABLE repos.leaderboard' -c 'TABLE repos.model_scores' -c 'TABLE repos.signals' -c 'TABLE repos.improvements')
sql -c 'CREATE DATABASE scans_restored'
pg_dump | sql -d scans_restored >/dev/null
is "$(sql -d scans_restored "${views[@]}")" "$(sql "${views[@]}")" 'a restored board says the same'

done_testing
