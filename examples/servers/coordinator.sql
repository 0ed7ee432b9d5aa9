-- Run on the server that clients talk to, once there are foreign servers east and west, with user mappings.
-- Give them the options async_capable 'true', so that they work at the same time, and batch_size '1000'.
CREATE EXTENSION IF NOT EXISTS merit;

-- An INSERT here goes to the shard that the id belongs to.
CREATE TABLE calls (
    id bigint NOT NULL,
    api text NOT NULL,
    latency_ms float8 NOT NULL,
    weight float8 NOT NULL
) PARTITION BY HASH (id);
CREATE FOREIGN TABLE calls_east PARTITION OF calls FOR VALUES WITH (MODULUS 2, REMAINDER 0)
SERVER east OPTIONS (table_name 'calls');
CREATE FOREIGN TABLE calls_west PARTITION OF calls FOR VALUES WITH (MODULUS 2, REMAINDER 1)
SERVER west OPTIONS (table_name 'calls');

CREATE FOREIGN TABLE summaries_east (api text, latency merit.summary)
SERVER east OPTIONS (table_name 'call_summaries');
CREATE FOREIGN TABLE summaries_west (api text, latency merit.summary)
SERVER west OPTIONS (table_name 'call_summaries');

CREATE VIEW latencies AS
SELECT api, merit.sample_size(latency) AS calls, merit.mean(latency) AS mean, merit.stddev(latency) AS stddev
FROM (
    SELECT api, merit.combine(latency) AS latency
    FROM (SELECT * FROM summaries_east UNION ALL SELECT * FROM summaries_west) AS parts
    GROUP BY api
) AS merged;
