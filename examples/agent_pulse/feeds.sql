-- Shapes what GitHub and Hacker News send into unclassified reports for ingest. Each function takes
-- one item or an array. Copy them, and change what your board should treat differently.

-- The REST API's "list repository issues" or "get an issue".
CREATE FUNCTION github_reports(reply jsonb) RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
SELECT
    coalesce(
        jsonb_agg(
            jsonb_build_object(
                'source', 'github',
                'id', substring(issue ->> 'repository_url', '[^/]+/[^/]+$') || '#' || (issue ->> 'number'),
                -- A deleted account is null, or GitHub's own stand-in, ghost. They all count as one author.
                'author', coalesce(issue #>> '{user, login}', 'ghost'),
                'posted_at', issue -> 'created_at',
                'url', issue -> 'html_url',
                'text', concat_ws(E'\n\n', issue ->> 'title', nullif(issue ->> 'body', '')),
                'engagement', (issue ->> 'comments')::integer
                + coalesce((issue #>> '{reactions, total_count}')::integer, 0)
            )
        ),
        '[]'
    )
FROM jsonb_path_query(reply, '$[*]') AS issue
-- The list of issues holds pull requests too.
WHERE issue ->> 'pull_request' IS NULL AND issue #>> '{user, type}' IS DISTINCT FROM 'Bot';
END;

-- Hacker News sends HTML. Its tags and entities would keep a post apart from its copy elsewhere.
CREATE FUNCTION hacker_news_text(html text) RETURNS text
LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
SELECT replace(replace(replace(replace(replace(replace(
    regexp_replace(replace(html, '<p>', E'\n\n'), '<[^>]*>', '', 'g'),
    '&#x27;', ''''), '&#x2F;', '/'), '&quot;', '"'), '&lt;', '<'), '&gt;', '>'), '&amp;', '&');
END;

-- The official API's /v0/item/ID.json. Any field but id may be absent, and an unknown id gives null.
CREATE FUNCTION hacker_news_reports(reply jsonb) RETURNS jsonb
LANGUAGE sql STABLE
BEGIN ATOMIC
SELECT
    coalesce(
        jsonb_agg(
            jsonb_build_object(
                'source', 'hacker_news',
                'id', item ->> 'id',
                'author', coalesce(item ->> 'by', '[deleted]'),
                'posted_at', to_timestamp((item ->> 'time')::bigint),
                'url', 'https://news.ycombinator.com/item?id=' || (item ->> 'id'),
                'text', nullif(concat_ws(E'\n\n', item ->> 'title', nullif(hacker_news_text(item ->> 'text'), '')), ''),
                'engagement', greatest((item ->> 'score')::integer, 0)
            )
        ),
        '[]'
    )
FROM jsonb_path_query(reply, '$[*]') AS item
WHERE
    item ->> 'type' IN ('story', 'comment', 'poll') AND item ->> 'time' IS NOT NULL
    AND NOT (item @> '{"deleted": true}' OR item @> '{"dead": true}');
END;
