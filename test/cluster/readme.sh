# shellcheck shell=bash
# The README's examples run, and the manual's plain SELECT gives the leaderboard's scores.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

# block PAGE TEXT: the page's block of code that holds the text.
block() { awk -v RS='```[a-z]*\n' -v text="$2" 'NR % 2 == 0 && index($0, text)' "$1"; }

sql -c 'DROP EXTENSION merit'
is "$(block README.md 'CREATE EXTENSION' | sql | grep -c -e '^counted$' -e '^1|anvil|Anvil|' -e ' points|')" 5 'the first example runs'
sql -c "SELECT merit.drop_board('agents', 'agents')" >/dev/null

printf '%s\n' Film,Stars Alpha,5 Beta,2 Alpha,4 >"$WORK/films.csv"
is "$(block README.md films.csv | (cd "$WORK" && bash -e) | awk '$5 == "ranked" { print $1, $2, $4 }' | paste -sd' ')" \
  '1 alpha 87.500 2 beta 25.000' "the spreadsheet's means, out of 100"
silent 'and its site' test -s "$WORK/site/index.html"

psql -Xq -f examples/demo/10-agent-index.sql >/dev/null 2>&1
sql >/dev/null <<'SQL'
SELECT agents.retract_release('anvil', 'v1.1', 'A mistake.'), agents.retire('dory', 'Gone.');
SELECT agents.set_price('cinder', 300, open_weight => TRUE), agents.add_subject('fern'), agents.set_price('fern', 250);
SELECT agents.import_vote('anvil', 1, 'old', now() - interval '31 days'), agents.log_release('fern', '1', '2020-01-01');
-- Regulars, a flood of one day, a steady flow of newcomers, and a mistake.
SELECT agents.import_vote(slug, n % 2, 'regular ' || n, now() - days * interval '24 hours')
FROM generate_series(50, 0, -1) AS days, generate_series(1, 3) AS n, unnest('{anvil, fern}'::text[]) AS slug
ORDER BY days DESC;
SELECT agents.import_vote('anvil', -1, 'flood ' || n, now()) FROM generate_series(1, 200) AS n;
SELECT agents.import_vote('fern', 1, 'flow ' || n, now() - n * interval '2 hours') FROM generate_series(1, 300) AS n;
SELECT agents.retract('votes', array_agg(id), 'A mistake.') FROM agents.votes
WHERE subject = 'fern' AND id % 7 = 0 AND cast_at < now() - interval '1 hour';
SELECT merit.grant_access('agents', 'read', 'public');
SQL
is "$(sql -c "SELECT substring(arithmetic, '[(](one day|newcomers)') FROM unnest('{anvil, fern}'::text[]) AS slug,
  agents.explain(slug) WHERE component = 'vibe' ORDER BY slug" | paste -sd,)" 'one day,newcomers' 'both rules damp'
plain=$(block docs/guides/publications.md 'WITH counted')
is "$(sql -c 'SET ROLE pg_monitor' -c "SELECT count(*), count(*) FILTER (WHERE abs(plain.score - board.score) < 1e-9)
  FROM (${plain%;}) AS plain FULL JOIN (SELECT * FROM agents.leaderboard WHERE status = 'ranked') AS board
  ON subject = slug")" '4|4' 'any reader gets the same scores from the raw tables'
done_testing
