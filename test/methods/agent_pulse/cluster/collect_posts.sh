#!/usr/bin/env bash
# merit collect, on made-up posts.
source test/support/tap.sh
source test/support/feeds.sh
start_feeds

merit create pulse agent_pulse >/dev/null
posts() { sql -c "SELECT string_agg(${1:-post_id}, ' ' ORDER BY post_id) FROM pulse.unclassified WHERE ${2:-TRUE}"; }
post() { sql -c "SELECT $2 FROM pulse.reports WHERE post_id = '$1'"; }
row_of() { echo "ARRAY(SELECT id FROM pulse.reports WHERE post_id = '$1')"; }

# GitHub
settings '{subjects: {anvil: {name: "Anvil", github: "Acme/Forge"}}}'
world '.repositories["acme/forge"] = {
  issues: [
    {id: 1, title: "Slow", body: "It takes minutes.", by: "user1", comments: 2, reactions: {total_count: 3}},
    {id: 2, title: "Closed, with no body", state: "closed", user: null, age: 90},
    {id: 3, title: "A patch", pull_request: {}}, {id: 4, title: "Bump", by: "updates[bot]"},
    {id: 5, title: "Old, with a new comment", age: (31 * 86400), edited: 60}],
  comments: [
    {id: 1, body: "slow: it takes MINUTES", author_association: "OWNER"}, {id: 2, body: "Merged", on: "pull/3"},
    {id: 3, body: "Buy now", minimized: {reason: "spam"}}, {id: 4, body: "Stale", by: "stale[bot]"},
    {id: 5, body: "a\u0000b'"'"'); DROP TABLE reports; --"}]}'
is "$(collect pulse --dry-run)" '0|1 subjects added|2 feeds read|4 posts added|This was a dry run, and nothing was stored.' \
  'a dry run counts what is due'
is "$(sql -c 'SELECT count(*) FROM (SELECT FROM pulse.reports UNION ALL SELECT FROM pulse.subjects
  UNION ALL SELECT FROM pulse.feeds) AS stored')" 0 'and stores nothing'
is "$(collect pulse)" '0|1 subjects added|2 feeds read|4 posts added' 'a first run adds the subject and its posts'
is "$(posts)" 'comment/1 comment/5 issue/1 issue/2' 'without pull requests, bots, hidden comments or old posts'
is "$(post issue/1 'source, author, url, engagement, round(extract(epoch FROM now() - posted_at) / 3600), text')" \
  'github|user1|https://github.com/acme/forge/issues/1|5|1|[Issue in acme/forge, the repository of Anvil (anvil)]

Slow

It takes minutes.' 'a post that names no tool says whose repository it is in'
is "$(post comment/1 "split_part(text, E'\n', 1)")" \
  '[Comment on an issue in acme/forge, the repository of Anvil (anvil), by a maintainer]' 'and so does a comment'
is "$(post comment/1 duplicate_key)" "$(post issue/1 duplicate_key)" 'which keeps no copy out of its group'
is "$(post issue/2 author) $(post comment/5 "split_part(text, E'\n', 3)")" "ghost ab'); DROP TABLE reports; --" \
  'a deleted account is one author, and odd text is kept as text'

collect pulse >/dev/null
world .
is "$(collect pulse)" '0|2 feeds read|0 posts added' 'a repeated run adds nothing'
is "$(requests feeds 'map(.headers["if-none-match"] != null)')" '[true,true]' 'and asks once for each feed, with its ETag'

sql -c "SELECT pulse.retract('reports', $(row_of issue/2), 'Spam.')" \
  -c "SELECT pulse.erase('reports', $(row_of comment/1), 'Asked to.')" >/dev/null
world '.repositories["acme/forge"] |= (.issues[0, 1].body = "Edited" | .issues[0, 1].edited = 5
  | .comments[0].edited = 5 | del(.comments[4]) | .comments += [{id: 6, body: "New", age: 20}])'
is "$(collect pulse) $(posts)" '0|2 feeds read|1 posts added comment/5 comment/6 issue/1' \
  'an edit brings back no retracted or erased post, and a deleted one stays'
is "$(post issue/1 "text ~ 'minutes'")" t 'a post keeps its first text'
world '.repositories["acme/forge"].comments += [{id: 7, body: "Listed late", age: 200}]'
is "$(collect pulse)" '0|2 feeds read|1 posts added' 'a post that is listed after newer ones is found'
is "$(collect pulse --again --days 40) $(posts post_id "post_id ~ 'issue'")" '0|2 feeds read|1 posts added issue/1 issue/5' \
  'reading further back adds only what was missing'
world '.repositories["acme/forge"].comments += [{id: 8, body: "Since the last run", age: 10}]'
is "$(collect pulse --again --days 0)" '0|2 feeds read|1 posts added' 'and reading less far back skips nothing'

world '.repositories["acme/anvil"] = .repositories["acme/forge"] | del(.repositories["acme/forge"])
  | .moved["acme/forge"] = "acme/anvil" | .repositories["acme/anvil"].issues += [{id: 6, title: "Moved", age: 2}]'
is "$(collect pulse) $(messages 'acme/forge has moved')" '0|2 feeds read|1 posts added acme/forge has moved' \
  'a renamed repository is followed, with one warning'
settings '{subjects: {anvil: {github: "https://github.com/acme/anvil.git"}}}'
is "$(collect pulse)" '0|2 feeds read|0 posts added' 'and its new name doubles no post'

sql -c "SELECT pulse.ingest(jsonb_agg(jsonb_build_object('source', 'github', 'id', 'acme/anvil#' || n, 'author', 'user1',
  'posted_at', now()))) FROM generate_series(7, 8) AS n" \
  -c "SELECT pulse.erase('reports', $(row_of acme/anvil#8), 'Asked to.')" >/dev/null
world '.repositories["acme/anvil"].issues += [range(7; 10) | {id: ., title: "Sent before", age: 1}]'
is "$(collect pulse)" '0|2 feeds read|1 posts added' 'nor does an issue come again that was sent as owner/name#number'

settings '{subjects: {anvil: {github: "acme/odd"}}}'
world '.repositories["acme/odd"].issues = [range(10; 20) | {id: ., title: "Fine"}] + [
  {id: 20, body: ("x" * 1000001)}, {id: 21, created_at: "yesterday"}, {id: 22, user: 7}, {id: 23, age: -3600}]'
is "$(collect pulse)" '0|2 feeds read|10 posts added|4 posts refused' 'a post that the board refuses holds up no other'
is "$(messages 'issues/20" is left out: .* is too long' | wc -l)" 1 'and is named, with the cause'
world '.repositories["acme/odd"].issues = [{id: 24, title: "After a post from the future", age: 0}]'
is "$(collect pulse)" '0|2 feeds read|1 posts added' 'a time in the future does not move the feed past later posts'

# Pages
settings '{subjects: {anvil: {github: "acme/busy"}}}'
world '.repositories["acme/busy"].issues = [range(1100) | {id: (1000 + .), title: "Paged", age: (90000 - 60 * .)}]
  | .faults = [{match: "busy/issues?", skip: 1, times: 1, delete: 1000}]'
is "$(collect pulse)" '0|2 feeds read|1100 posts added' 'pages go on past the last that has a number, and a deletion shifts none'
settings '{subjects: {anvil: {github: "acme/burst"}}}'
world '.repositories["acme/burst"].issues = [range(300) | {id: (3000 + .), title: "In one second"}]'
is "$(collect pulse) $(requests feeds 'map(select(.path | startswith("/repositories/")).query.page)')" \
  '0|2 feeds read|300 posts added ["2","3"]' 'more than a page in one second is read by the links'
settings '{subjects: {anvil: {github: "acme/full"}}}'
world '.repositories["acme/full"].issues = [range(100) | {id: (4000 + .), title: "A full page"}]'
collect pulse >/dev/null
world '.repositories["acme/full"].issues += [{id: 4100, title: "On the second page", age: 10}]'
is "$(collect pulse)" '0|2 feeds read|1 posts added' 'an unchanged full page hides no post behind it'

settings '{subjects: {anvil: {github: "acme/limited"}}}'
world '.repositories["acme/limited"].issues = [range(250) | {id: (5000 + .), title: "Limited", age: (300000 - 1000 * .)}]
  | .faults = [{match: "limited/issues?", skip: 1, reply: {status: 429, headers: {"Retry-After": 3600}}}]'
is "$(collect pulse)" '1|0 feeds read|100 posts added|2 feeds left for a later run' 'a long wait keeps what was got'
world 'del(.faults)'
is "$(collect pulse) $(requests feeds 'map(.path | split("/")[-1])')" \
  '0|2 feeds read|150 posts added ["comments","issues","issues"]' 'the next run starts with the unread feed, and goes on'

# Hacker News
settings '{subjects: {anvil: {hacker_news: ["Anvil", "\"anvil.dev\""]}}}'
world '.hacker_news = [
  {id: 1, title: "Anvil &amp; <T>", url: "https://anvil.dev/", points: 40, story_text: null},
  {id: 2, title: "", story_title: "Tools", points: 9, comment_text: ("Anvil isn&#x27;t <i>bad</i> &#x1F600; é &amp;lt;<p>See "
    + "<a href=\"https:&#x2F;&#x2F;example.org&#x2F;long\">https://exam...</a><pre><code>  a &lt; b\n</code></pre>")},
  {id: 3, story_title: "Anvil 2", comment_text: "[delayed]", age: 7200}, {id: 4, story_title: "Anvil 2", author: null},
  {id: 5, story_title: "Anvil 2", comment_text: "[dead]"}, {id: 6, by: "anvil_fan", comment_text: "On gardening"},
  {id: 7, title: "Ask HN: Anvil?", story_text: "Well?"}, {id: 8, title: "Anvil of old", age: (31 * 86400)}]'
is "$(collect pulse) $(posts 'post_id || $$:$$ || engagement' "source = 'hacker_news'")" \
  '0|2 feeds read|3 posts added 1:40 2:0 7:0' 'stories and comments come once, less the delayed, dead and deleted'
is "$(requests feeds 'map(.query | [.query, .tags])')" \
  '[["\"Anvil\"","(story,comment)"],["\"anvil.dev\"","(story,comment)"]]' 'each phrase is searched for as it is spelt'
is "$(post 1 text)" '[Story on Hacker News]

Anvil & <T>

https://anvil.dev/' 'a story has its title and link'
is "$(post 2 'url, text')" "https://news.ycombinator.com/item?id=2|[Comment on Hacker News, under the story: Tools]

Anvil isn't bad 😀 é &lt;

See https://example.org/long

  a < b" 'HTML becomes text'
world '.hacker_news[2].comment_text = "Now it shows."'
is "$(collect pulse)" '0|2 feeds read|1 posts added' 'a delayed comment comes once it shows, though newer ones came first'

settings '{subjects: {anvil: {hacker_news: "Quill"}}}'
world '.hacker_news = [range(2500) | {id: (100 + .), comment_text: "Quill", age: (1000 * (. / 7 | floor) + 5)}]
  | .faults = [{skip: 1, reply: {status: 500}}]'
is "$(collect pulse)" '1|0 feeds read|1000 posts added|1 feeds failed' 'a search that breaks off keeps its first hits'
world 'del(.faults)'
is "$(collect pulse)" '0|1 feeds read|1500 posts added' 'and the next gets past 1,000 hits, losing none of a shared second'

sql -c "SELECT pulse.revise_formula('{\"sources\": {\"hacker_news\": null, \"forum\": 1}}', 'Other sources.')" >/dev/null
is "$(collect pulse) $(messages 'has no source "hacker_news"')" '2 has no source "hacker_news"' \
  'a source that the formula lacks is refused, and not passed over'
done_testing
