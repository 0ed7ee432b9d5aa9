-- The queries of docs/guides/top-rated.md, on made-up reviews.
CREATE TABLE reviews (product text, stars integer, written_at timestamptz);
INSERT INTO reviews
SELECT product, stars, now() - days_ago * interval '24 hours'
FROM (
    VALUES
    ('newcomer', 5, 1, 0),
    ('steady', 5, 60, 0), ('steady', 4, 30, 0), ('steady', 2, 10, 0),
    ('faded', 5, 190, 360), ('faded', 2, 10, 0),
    ('poor', 2, 99, 0)
) AS made_up (product, stars, copies, days_ago), generate_series(1, copies);

-- Star ratings
SELECT product, count(*), round(avg(stars), 2) AS average,
       round(merit.shrunk_mean(merit.summarize(stars), 3.5, 10)::numeric, 2) AS rating
FROM reviews GROUP BY product ORDER BY rating DESC;

-- A prior from the data
WITH products AS (SELECT product, merit.summarize(stars) AS sample FROM reviews GROUP BY product)
SELECT product, round(merit.shrunk_mean(sample, merit.mean(merit.combine(sample) OVER ()), 10)::numeric, 2) AS rating
FROM products ORDER BY rating DESC;

-- Thumbs up and down
SELECT product, liked, total, round((merit.wilson_interval(liked, total)).low::numeric, 2) AS at_least
FROM (SELECT product, count(*) FILTER (WHERE stars >= 4) AS liked, count(*) AS total
      FROM reviews GROUP BY product) AS counted
ORDER BY at_least DESC;

-- Recent reviews count more
SELECT product, round(merit.shrunk_mean(
           merit.summarize(stars, merit.half_life_weight(now() - written_at, '60 days')),
           3.5, 10)::numeric, 2) AS rating
FROM reviews GROUP BY product ORDER BY rating DESC;

-- How sure
SELECT product, round(merit.mean(sample)::numeric, 2) AS mean,
       round(1.96 * merit.std_error(sample)::numeric, 2) AS margin
FROM (SELECT product, merit.summarize(stars) AS sample FROM reviews GROUP BY product) AS products
ORDER BY product;

-- Large tables
CREATE MATERIALIZED VIEW daily_reviews AS
SELECT product, (written_at AT TIME ZONE 'UTC')::date AS day, merit.summarize(stars) AS sample
FROM reviews GROUP BY 1, 2;

SELECT product, round(merit.shrunk_mean(merit.combine(sample), 3.5, 10)::numeric, 2) AS rating
FROM daily_reviews WHERE day > current_date - 90 GROUP BY product ORDER BY rating DESC;

DROP MATERIALIZED VIEW daily_reviews;
DROP TABLE reviews;
