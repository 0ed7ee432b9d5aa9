-- The examples of docs/methods/custom.md, on made-up restaurants.
SELECT merit.create_board('food', 'custom', '{"components": {
  "stars": {"weight": 0.7, "statistic": "shrunk_mean", "range": [1, 5], "prior": 3.5, "prior_weight": 10},
  "price": {"weight": 0.3, "statistic": "latest", "range": [60, 10], "missing": "redistribute"}}}');
SELECT food.add_subject('noodle-bar'), food.add_subject('taqueria');

SELECT food.measure('noodle-bar', 'stars', 5);
SELECT food.measure('taqueria', 'stars', 4.5, weight => 40);
SELECT food.measure('taqueria', 'price', 20, key => 'menu-1');
SELECT food.measure('taqueria', 'price', 20, key => 'menu-1');

SELECT rank, subject, round(score::numeric, 2) AS score, statistics -> 'stars' AS stars FROM food.leaderboard;
SELECT component, arithmetic FROM food.explain('taqueria');

COPY food.measurements (subject, component, value, measured_at) FROM STDIN (FORMAT csv, HEADER);
subject,component,value,measured_at
noodle-bar,stars,4,2026-03-01 19:30Z
noodle-bar,price,1.4,2026-03-01 19:30Z
\.
SELECT food.retract_measurement(5, 'The price was 14, not 1.4.');
\set SHOW_CONTEXT never
SELECT food.measure('noodle-bar', 'stars', 55);

SELECT food.revise_formula('{"components": {"stars": {"half_life": "180 days"}}}', 'Old reviews fade.');

SELECT merit.drop_board('food', 'food');
