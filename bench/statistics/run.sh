#!/usr/bin/env bash
# shellcheck source=bench/lib.sh
source bench/lib.sh

sql -c "CREATE TABLE samples AS
    SELECT random() * 100 AS value, random() AS weight, (random() * 100)::integer % 100 AS grp,
      (random() * 2 - 1)::smallint AS vote
    FROM generate_series(1, $(scaled 5000000))" -c 'VACUUM ANALYZE samples'

grouped() { echo "SELECT grp, $1 FROM samples GROUP BY grp"; }

same_rows "$(grouped 'round(merit.mean(merit.summarize(value, weight))::numeric, 7),
    round(merit.kish_ess(weight)::numeric, 3), round(merit.vibe(vote)::numeric, 9)')" \
  "$(grouped 'round((sum(value * weight) / sum(weight))::numeric, 7),
    round((sum(weight) ^ 2 / sum(weight * weight))::numeric, 3), round(0.5 + sum(vote) / (2.0 * (count(*) + 10)), 9)')"

for aggregate in 'summarize(value, weight)' 'kish_ess(weight)' 'vibe(vote)'; do
  race "$aggregate, 5M rows in 100 groups / count(*)" '<=1.15' \
    "latency '$(grouped "merit.$aggregate")'" "latency '$(grouped 'count(*)')'"
done
memory 'backend memory' sql -c "$(grouped 'merit.summarize(value, weight)')"
