-- Run on each server that holds rows.
CREATE EXTENSION IF NOT EXISTS merit;

CREATE TABLE calls (
    id bigint PRIMARY KEY,
    api text NOT NULL,
    latency_ms float8 NOT NULL,
    weight float8 NOT NULL
);

-- postgres_fdw sends no partial aggregates, so the shard makes its own: one row for each group.
CREATE VIEW call_summaries AS
SELECT api, merit.summarize(latency_ms, weight) AS latency FROM calls GROUP BY api;
