# shellcheck shell=bash
# The README's SQL runs, and its plain SELECT gives the leaderboard's scores.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

# sql_block N: the README's Nth block of SQL.
sql_block() { awk -v wanted="$1" '/^```/ { inside = /sql/ && ++seen == wanted; next } inside' README.md; }

sql -c 'DROP EXTENSION merit'
is "$(sql_block 1 | sql | grep -c -e '^counted$' -e '^1|anvil|Anvil|' -e ' points$')" 5 'the first example runs'
sql -c "SELECT merit.drop_board('agents', 'agents')" >/dev/null

psql -Xq -f examples/demo/10-agent-index.sql >/dev/null 2>&1
sql >/dev/null <<'SQL'
SELECT agents.retract_release('anvil', 'v1.1', 'A mistake.'), agents.retire('dory', 'Gone.');
SELECT agents.set_price('cinder', 300, open_weight => TRUE), agents.add_subject('fern'), agents.set_price('fern', 250);
SELECT agents.import_vote('anvil', 1, 'old', now() - interval '31 days'), agents.log_release('fern', '1', '2020-01-01');
SELECT merit.grant_access('agents', 'read', 'public');
SQL
plain=$(sql_block 2)
is "$(sql -c 'SET ROLE pg_monitor' -c "SELECT count(*), count(*) FILTER (WHERE abs(plain.score - board.score) < 1e-9)
  FROM (${plain%;}) AS plain FULL JOIN (SELECT * FROM agents.leaderboard WHERE status = 'ranked') AS board
  ON subject = slug")" '4|4' 'any reader gets the same scores from the raw tables'
done_testing
