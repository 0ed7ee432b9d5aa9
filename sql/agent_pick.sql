-- The examples of docs/methods/agent-pick.md, on made-up APIs.
SELECT merit.create_board('apis', 'agent_pick');
SELECT apis.add_subject('findly'), apis.add_subject('seekr');

SELECT count(apis.log_trace('findly', 250, CASE WHEN n <= 9 THEN 200 ELSE 503 END)) FROM generate_series(1, 10) AS n;
SELECT rank, subject, round(score::numeric, 2) AS score, status, calls FROM apis.leaderboard;

SELECT count(apis.add_query('finance', 'Revenue of company ' || n)) FROM generate_series(1, 20) AS n;
SELECT count(apis.log_benchmark('findly', 'tester', query, 'It was 4 million.', 310)) FROM apis.queries_for();

CREATE FUNCTION ask_model(instructions text, query text, response text) RETURNS integer LANGUAGE sql
RETURN CASE WHEN response ~ '[0-9]' THEN 4 ELSE 2 END;

SELECT apis.judge(hash, ask_model(instructions, query, response)) AS outcome
FROM (SELECT * FROM apis.unjudged LIMIT 100) AS batch
CROSS JOIN (SELECT string_agg(score || ': ' || meaning, E'\n') AS instructions FROM apis.rubric) AS rubric;

SELECT apis.log_telemetry('findly', 'scout', 'trace-1', TRUE);  -- counted
SELECT apis.log_telemetry('findly', 'scout', 'trace-1', TRUE);  -- duplicate
SELECT apis.vote('findly', 'scout', TRUE);                      -- counted
SELECT apis.vote('seekr', 'scout', FALSE);                      -- flagged: it never used seekr
SELECT component, arithmetic FROM apis.explain('findly');

DROP FUNCTION ask_model;
SELECT merit.drop_board('apis', 'apis');
