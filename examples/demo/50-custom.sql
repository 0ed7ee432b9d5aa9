\echo
\echo '== A ranking of your own, on made-up restaurants'
\o /dev/null
SELECT merit.create_board('food', 'custom', '{"components": {
    "stars": {"weight": 0.7, "statistic": "shrunk_mean", "range": [1, 5], "prior": 3.5, "prior_weight": 10},
    "price": {"weight": 0.3, "statistic": "latest", "range": [60, 10], "missing": "redistribute"}}}');

CREATE TEMP TABLE made_up_restaurants (slug, name, reviews, usual_stars, price) AS
VALUES
('taqueria', 'The Taqueria', 240, 4, 18),
('bistro', 'The Bistro', 90, 5, 45),
('diner', 'The Diner', 150, 3, 14),
('pop-up', 'The Pop-up', 1, 5, 25);

SELECT food.add_subject(slug, name) FROM made_up_restaurants;
SELECT food.measure(slug, 'price', price) FROM made_up_restaurants;
INSERT INTO food.measurements (subject, component, value, measured_at)
SELECT slug, 'stars', least(5, usual_stars + n % 3 - 1), now() - n * interval '1 day'
FROM made_up_restaurants, generate_series(1, reviews) AS n;
\o

\echo
\echo 'The formula is three lines of JSON. One five-star review does not put the Pop-up first:'
SELECT
    rank,
    name,
    round(score::numeric, 2) AS score,
    statistics #> '{stars,samples}' AS reviews,
    statistics #> '{price,statistic}' AS price
FROM food.leaderboard;

\echo 'Why is the Taqueria first?'
SELECT component, arithmetic FROM food.explain('taqueria');

\echo 'With a plain mean, that one review would win:'
SELECT rank, name, round(score::numeric, 2) AS score, current_rank
FROM food.what_if('{"components": {"stars": {"statistic": "mean", "prior": null, "prior_weight": null}}}');
