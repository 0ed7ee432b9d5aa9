-- The examples of docs/reference/statistics.md, on made-up data.
CREATE TABLE calls (day, latency_ms) AS VALUES (1, 100), (1, 200), (2, 300);

CREATE TABLE daily AS
SELECT day, merit.summarize(latency_ms) AS summary FROM calls GROUP BY day;

SELECT merit.mean(merit.combine(summary)), merit.stddev(merit.combine(summary)) FROM daily;

DROP TABLE calls, daily;
