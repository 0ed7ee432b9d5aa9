# shellcheck shell=bash
# The example that spreads rows over two servers, and merges their summaries on a third.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh

sql -c 'CREATE EXTENSION postgres_fdw'
declare -A ports=([east]=5449 [west]=5450)
for shard in east west; do
  own_cluster $shard "${ports[$shard]}" 'fsync = off' 'extra_float_digits = -5'
  sql -p "${ports[$shard]}" -f examples/servers/shard.sql
  sql -c "CREATE SERVER $shard FOREIGN DATA WRAPPER postgres_fdw
    OPTIONS (host '$SCRATCH', port '${ports[$shard]}', dbname '$PGDATABASE', async_capable 'true', batch_size '1000')" \
    -c "CREATE USER MAPPING FOR postgres SERVER $shard"
done
sql -c 'SET client_min_messages = warning' -f examples/servers/coordinator.sql

# Made-up calls. Summing squares would lose the spread beside this offset. Eighths are exact in numeric too.
sql -c "CREATE TABLE made_up AS
  SELECT n AS id, 'api' || n % 7 AS api, 1e9 + (n * n % 1009) / 8.0 AS latency_ms, (1 + n % 5) / 8.0 AS weight
  FROM generate_series(1::bigint, 20000) AS n" -c 'INSERT INTO calls TABLE made_up'

east=$(sql -p "${ports[east]}" -c 'SELECT count(*) FROM calls')
west=$(sql -p "${ports[west]}" -c 'SELECT count(*) FROM calls')
is "$((east + west)) $((east > 9000 && west > 9000))" '20000 1' 'each shard holds about half of the rows'
same "$(sql -c 'SELECT api, latency FROM summaries_east ORDER BY 1')" \
  "$(sql -p "${ports[east]}" -c 'SET extra_float_digits = 1' -c 'TABLE call_summaries ORDER BY 1')" \
  'a summary crosses unchanged, even from a server that rounds floats'
is "$(sql -c "SELECT count(*) FROM latencies INNER JOIN (
    SELECT api, count(*) AS n, sum(w * x) / sum(w) AS exact_mean,
      sqrt((sum(w * x * x) - sum(w * x) ^ 2 / sum(w)) / (sum(w) - sum(w * w) / sum(w))) AS exact_stddev
    FROM made_up AS m (id, api, x, w) GROUP BY api
  ) AS exact USING (api) WHERE calls = n AND abs(mean / exact_mean - 1) < 1e-15 AND abs(stddev / exact_stddev - 1) < 1e-13")" \
  7 'the merged figures are those of exact arithmetic on all the rows'
is "$(sql -c 'EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF) TABLE latencies' |
  sed -nE 's/.*Async Foreign Scan on summaries_(east|west).*rows=([0-9]+).*/\1 \2/p' | xargs)" 'east 7 west 7' \
  'the shards work at once, and each sends one row for each group'

stop_server west
is "$(sql -c 'TABLE latencies' 2>&1 | grep -c -e 'ERROR:  could not connect to server "west"' -e '^api')" 1 \
  'a shard that is down is an error, not a partial result'
no_crashes
done_testing
