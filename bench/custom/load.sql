-- Made-up measurements of :subjects subjects, in time order over 400 days, so that each window's edge cuts
-- through them. Popularity is skewed, and one measurement in 10,000 is retracted.
\i bench/fill.sql
\set formula '{"components": {'
\set formula :formula '"stars": {"weight": 6, "statistic": "shrunk_mean", "range": [0, 10], "prior": 7,'
\set formula :formula '"prior_weight": 25, "window": "365 days"},'
\set formula :formula '"on_time": {"weight": 2, "statistic": "wilson_lower", "window": "90 days", "missing": 0},'
\set formula :formula '"price": {"weight": 2, "statistic": "latest", "range": [200, 0], "missing": "redistribute"}}}'
SELECT merit.create_board('shops', 'custom', :'formula');
SELECT merit.create_board('live', 'custom', :'formula');
INSERT INTO shops.subjects (slug) SELECT 'shop' || n FROM generate_series(1, :subjects) AS n;
INSERT INTO live.subjects (slug) SELECT slug FROM shops.subjects;
SELECT setseed(0.1);

CALL fill('shops.measurements', 'id, subject, subject_id, component, series, value, measured_at, recorded_at', format($$
    SELECT
        n, 'shop' || shop, shop, component, merit.series_key(component, shop),
        CASE component
            WHEN 'stars' THEN round(10 * random() ^ (0.3 + shop %% 7 / 10::float8))
            WHEN 'on_time' THEN (random() < 0.9)::integer
            ELSE 200 * random()
        END,
        now() - (1 - n::float8 / %1$s) * interval '9600 hours', now()
    FROM (
        SELECT
            generate_series(1, %1$s) AS n, 1 + floor(%2$s * random() ^ 2)::integer AS shop,
            (ARRAY['stars', 'on_time', 'price'])[width_bucket(random(), '{0, 0.7, 0.95}'::float8[])] AS component
    ) AS drawn
$$, :size, :subjects)); -- noqa: L016
INSERT INTO shops.retractions (measurement_id, reason) SELECT generate_series(10000, :size, 10000), 'A slip.';
