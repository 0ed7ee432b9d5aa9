#!/usr/bin/env bash
set -euo pipefail

printf '\n== A public face, for a board of made-up agents with five months of history\n\n'
digest=$(
  psql -XqAt -v ON_ERROR_STOP=1 <<'SQL'
\o /dev/null
SELECT merit.create_board('showcase', 'agent_index'), setseed(0.7);

-- liked is the share of votes for "better" today, and drift how much it has gained in 60 days.
CREATE TEMP TABLE made_up (name, monthly_usd, days_between_releases, votes, liked, drift) AS
VALUES
('Anvil', 20, 8, 900, 0.8, 0.1),
('Bramble', 0, 16, 420, 0.5, -0.55),
('Cinder', 100, 5, 1500, 0.85, 0.05),
('Dory', 10, 11, 36, 0.8, 0.2),
('Ember', 40, 7, 260, 0.85, 0.8),
('Fathom', 15, NULL, 14, 0.6, 0),
('Gantry', 160, 13, 130, 0.4, -0.3),
('Halyard', NULL, 20, 30, 0.6, 0);

SELECT showcase.add_subject(name, name) FROM made_up;
SELECT showcase.set_price(name, monthly_usd, verified => TRUE, effective_at => now() - interval '150 days')
FROM made_up WHERE monthly_usd IS NOT NULL;
SELECT showcase.log_release(name, 'v1.' || 150 - age, now() - age * interval '1 day')
FROM made_up, generate_series(3, 150, days_between_releases) AS age;
SELECT showcase.import_vote(
    name, CASE WHEN random() < liked - drift * age THEN 1 ELSE -1 END, name || n, now() - age * interval '60 days')
FROM (SELECT *, random() AS age FROM made_up, generate_series(1, votes) AS n) AS cast_votes;
\o
SELECT showcase.publish();
SQL
)

# The scratch folder is about to be deleted.
out=$PWD/build/demo
show() {
  echo "\$ merit ${*@Q}" | sed -E "s/'([^' ]*)'/\1/g"
  merit "$@"
  echo
}
show export showcase "$out/data"
show verify --export "$out/data" --digest "$digest"
show report --title 'Made-up coding agents' showcase "$out/report"
