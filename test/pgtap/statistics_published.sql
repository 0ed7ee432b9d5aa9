-- Figures that others have published.
\i test/support/needs_data.sql
\if :has_data
BEGIN;
SELECT plan(9 * 2 + 12 + 4 + 3 * 2);

CREATE TEMP TABLE nist (dataset text, i integer, y float8);
CREATE TEMP TABLE certified (dataset text, n integer, mean float8, sd float8, autocorrelation float8);
CREATE TEMP TABLE wilson (successes integer, n integer, low float8, high float8, tolerance float8, source text);
CREATE TEMP TABLE kish (weights text, design_effect float8, derived float8);
CREATE TEMP TABLE weighted (name text, x float8, weight float8);
CREATE TEMP TABLE sas (name text, ddof integer, mean float8, total float8, var float8, sd float8, quantiles text);
\copy nist FROM PROGRAM 'cat "$MERIT_DATA/nist_strd/values.csv"' CSV HEADER
\copy certified FROM PROGRAM 'cat "$MERIT_DATA/nist_strd/certified.csv"' CSV HEADER
\copy wilson FROM PROGRAM 'cat "$MERIT_DATA/wilson/wilson95.csv"' CSV HEADER
\copy kish FROM PROGRAM 'cat "$MERIT_DATA/kish/balance_deff.csv"' CSV HEADER
\copy weighted FROM PROGRAM 'cat "$MERIT_DATA/weighted/inputs.csv"' CSV HEADER
\copy sas FROM PROGRAM 'cat "$MERIT_DATA/weighted/sas_expected.csv"' CSV HEADER

-- The looser tolerances are what reading the decimal inputs as float8 costs.
SELECT unnest(ARRAY[
    near(merit.mean(merit.summarize(y)), certified.mean, 'NIST mean of ' || dataset, 3e-15),
    near(
        merit.stddev(merit.summarize(y)), sd, 'NIST deviation of ' || dataset,
        CASE dataset WHEN 'NumAcc4' THEN 6e-9 WHEN 'NumAcc3' THEN 4e-10 ELSE 1e-13 END
    )
])
FROM nist INNER JOIN certified USING (dataset)
GROUP BY dataset, certified.mean, sd;

SELECT ok(
    abs(ours.low - wilson.low) <= tolerance AND abs(ours.high - wilson.high) <= tolerance,
    format('Wilson interval of %s in %s', successes, n)
)
FROM wilson, merit.wilson_interval(successes, n) AS ours;

SELECT near(merit.kish_ess(weight::float8), count(*) / design_effect, 'Kish size of ' || weights)
FROM kish, string_to_table(weights, ' ') AS weight
GROUP BY weights, design_effect;

SELECT unnest(ARRAY[
    near(merit.mean(s), sas.mean, 'SAS mean of ' || name, 5e-7 / abs(sas.mean)),
    near(merit.mean(s) * merit.total_weight(s), total, 'SAS sum of ' || name, 1e-7)
])
FROM (SELECT name, merit.summarize(x, weight) AS s FROM weighted GROUP BY name) AS ours INNER JOIN sas USING (name);

SELECT finish();
ROLLBACK;
\endif
