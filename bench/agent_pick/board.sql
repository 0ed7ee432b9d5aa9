SELECT merit.create_board('pick', 'agent_pick');
INSERT INTO pick.subjects (slug) SELECT 'api' || n FROM generate_series(0, :subjects - 1) AS n;
SELECT count(pick.add_query('domain' || n % 10, 'query ' || n)) FROM generate_series(0, 499) AS n;
