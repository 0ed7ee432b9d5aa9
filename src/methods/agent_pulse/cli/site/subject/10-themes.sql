-- Themes
-- What its posts are about, up to 20 of the heaviest themes, with their mean score out of 100.
SELECT subject, theme AS "Theme", reports AS "Posts", score / 100 AS bar, round(score::numeric) AS "Score"
FROM (
    SELECT *, row_number() OVER (PARTITION BY subject ORDER BY weight DESC, theme ASC) AS place
    FROM merit.evaluate_by_subject(NULL::board.theme_row, 'theme_rows', $1)
) AS themes
WHERE place <= 20
ORDER BY subject, place;
