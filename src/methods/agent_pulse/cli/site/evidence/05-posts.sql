-- Posts
-- The posts of this period, each with its own score out of 100 and its weight.
SELECT
    weighed.subject,
    weighed.classification_id AS id,
    weighed.url,
    CASE
        WHEN weighed.author IS NULL THEN 'Erased, on '
        ELSE weighed.author || ' on '
    END || replace(weighed.source, '_', ' ') AS "Post",
    weighed.posted_at AS "Time",
    CASE WHEN length(reports.text) > 600 THEN left(reports.text, 600) || '…' ELSE reports.text END AS "Text",
    round(weighed.score::numeric) AS "Score",
    round(weighed.weight::numeric, 2) AS "Weight",
    CASE WHEN weighed.weight = 0 THEN 'no weight' END AS flag
FROM merit.evaluate_by_subject(NULL::board.evidence_row, 'evidence_rows', $1) AS weighed
INNER JOIN board.classifications ON classifications.id = weighed.classification_id
INNER JOIN board.reports ON reports.id = classifications.report_id;
