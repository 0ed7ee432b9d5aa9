SELECT setseed(0.1);
INSERT INTO pick.traces (subject, latency_ms, status, result_count, cost_usd, called_at)
SELECT
    'api' || floor(:subjects * random() ^ 2)::integer,
    50 + 2000 * random() ^ 3,
    CASE WHEN random() < 0.95 THEN 200 ELSE 503 END,
    n % 20,
    0.001,
    now() - (1 - n::float8 / :traces) * interval '2400 hours'
FROM (SELECT generate_series(1, :traces) AS n) AS numbers;
