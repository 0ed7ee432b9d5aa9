#!/usr/bin/env bash
# What the commands that gather evidence share: the settings file, secrets and subjects. And who sees where a feed stands.
source test/support/tap.sh
source test/support/feeds.sh
start_feeds
elsewhere=''
stand_in elsewhere test/support/feeds.py "$WORK/world.json"

merit create agents agent_index >/dev/null
world '.repositories["acme/anvil"].releases = [{tag_name: "v1.0"}]'
export TOKEN=made/up-secret

# refused FILE_TEXT MESSAGE
refused() {
  printf '%s' "$1" >"$WORK/settings.json"
  is "$(collect agents) $(grep -Fo -- "$2" "$WORK/messages" || messages)" "2 $2" "$2"
}
# With a URL on the loopback, in case it is not refused.
refused_subject() { refused "{\"github\": {\"url\": \"$feeds\"}, \"subjects\": {\"a\": $1}}" "$2"; }
refused_service() { refused "{\"github\": $1, \"subjects\": {\"a\": {\"name\": \"A\"}}}" "$2"; }

refused '' 'line 1: this is not valid JSON'
refused $'{\n"subjects": {},\n}' 'line 3: this is not valid JSON'
refused '[]' 'the whole file must be an object'
refused '{}' 'subjects is missing or empty'
refused '{"subjects": {"a": {}, "a": {}}}' 'the key "a" is given twice'
refused '{"subject": {}}' 'subject is not a setting'
refused '{"github": 1e999}' 'a number is too large'
refused "$(printf '[%.0s' {1..100})" 'nested more than 64 deep'
refused_subject '"acme/anvil"' 'subjects.a must be an object'
refused_subject '{"name": "A", "githib": "acme/anvil"}' 'subjects.a.githib is not a setting'
refused_subject '{"github": "acme/anvil"}' 'subjects.a is not a subject of the board'
refused_subject '{"name": " "}' 'subjects.a cannot be added: name'
refused_subject '{"name": 7}' 'subjects.a.name must be text'
refused_subject '{"name": "A", "github": ["acme/anvil", "acme/../../user"]}' 'github[1] is not the name of a repository'
refused_subject '{"name": "A", "github": "https://git.example/acme/anvil"}' 'a.github is on another server'
refused_subject '{"name": "A", "github": "acme/anvil", "tag_pattern": "("}' 'tag_pattern is an invalid regular expression'
refused_service '{"url": "example.org"}' 'github.url must be a URL'
refused_service '{"timeout_seconds": "5"}' 'github.timeout_seconds must be a number from'
refused_service '{"token_env": "UNSET_TOKEN"}' 'UNSET_TOKEN, which is not set'
TOKEN=$'one\ntwo' refused_service '{"token_env": "TOKEN"}' 'holds a line break'
for misplaced in "\"token_env\": \"$TOKEN\"" "\"token\": \"$TOKEN\"" "\"url\": \"https://me:$TOKEN@example.org\"" \
  "\"url\": $TOKEN"; do
  echo "{\"github\": {$misplaced}, \"subjects\": {\"a\": {\"name\": \"A\"}}}" >"$WORK/settings.json"
  is "$(collect agents) $(messages up-secret)" '2 ' "a secret in the file is not repeated: ${misplaced:0:14}"
done
is "$(sql -c 'SELECT count(*) FROM agents.subjects') $(requests feeds)" '0 0' 'no bad file adds a subject or sends a request'
is "$(status merit collect agents) $(status merit collect agents --config "$WORK/absent")" '2 2' 'the file is needed'

printf '// As Notepad saves it\r\n{"github": {"url": "%s/"}, "subjects": {"Anvil": {"name": "Änvil", "category": "cli",
  "github": "acme/anvil"}}}' "$feeds" | iconv -t UTF-16 >"$WORK/settings.json"
is "$(collect agents) $(messages '.-encoding' | uniq)" '2 --encoding' 'a file in UTF-16 is refused, with the cure'
is "$(collect agents --encoding UTF-16) $(sql -c 'SELECT slug, name, category FROM agents.subjects')" \
  '0|1 subjects added|1 feeds read|1 releases added anvil|Änvil|cli' 'and is then read, comments and all'

settings '{subjects: {anvil: {name: "Another name", github: "acme/anvil"}}}'
sql -c "SELECT agents.rename_subject('anvil', 'forge', 'A new name.')" >/dev/null
is "$(collect agents) $(sql -c 'SELECT slug, name FROM agents.current_subjects')" '0|1 feeds read|0 releases added forge|Änvil' \
  'a former slug still names its subject, whose name the file does not change'
sql -c "SELECT agents.retire('forge', 'Gone.')" >/dev/null
forget_requests feeds
is "$(collect agents) $(requests feeds) $(messages 'name no feed')" '1|0 feeds read 0 name no feed' 'a retired subject is left out'
sql -c "SELECT agents.reinstate('forge', 'Back.')" >/dev/null

settings '{subjects: {anvil: {github: "acme/anvil"}, findly: {name: "Findly", api: {}}, quill: {clone: "/"}, bare: {name: "Bare"}}}'
is "$(collect agents | cut -c1) $(sql -c 'SELECT slug FROM agents.current_subjects ORDER BY 1' | xargs)" '0 bare forge' \
  "a file's subjects for other methods are neither added nor refused"

# Secrets
settings '{github: {token_env: "TOKEN"}, subjects: {anvil: {github: "acme/anvil"}}}'
world '.repositories["acme/anvil"].releases += [{tag_name: "v2.0-\(env.TOKEN)"}] | .faults = [{reply: {headers: {ETag: env.TOKEN}}}]'
is "$(TOKEN=" $TOKEN"$'\r\n' collect agents) $(requests feeds '.[0].headers.authorization')" \
  "0|1 feeds read|1 releases added Bearer $TOKEN" 'the token is sent, without the space around it'
world '.faults = [{reply: {status: 400, body: ([env.TOKEN, (env.TOKEN | @uri, sub("/"; "\\/"))] | join(" "))}}]'
is "$(collect agents | cut -c1) $(messages '400.*')" '1 400: "[secret] [secret] [secret]"' 'an echo of it is hidden'
spelt='a\u002Bb/c\u003d\"d a%2bb%2fc%3d%22d a%2Bb/c="d a+b/c="e'
SPELT=$spelt world '.faults = [{reply: {status: 400, body: env.SPELT}}]'
is "$(TOKEN='a+b/c="d' collect agents | cut -c1) $(messages '400.*')" '1 400: "[secret] [secret] [secret] a+b/c="e"' \
  'whichever of its signs an encoder escapes'
world '.faults = [{reply: {body: "[{\"tag_name\": \"v3.0-made\\u002fup-secret\", \"published_at\": \"2026-01-01\"}]"}}]'
is "$(collect agents --again | cut -c1) $(sql -c "SELECT version FROM agents.releases WHERE version > 'v2' ORDER BY 1" | xargs)" \
  '0 v2.0-[secret] v3.0-[secret]' 'also in what is stored, however it is escaped'
for reply in "status: 301, headers: {Location: \"$elsewhere/\"}" "headers: {Link: \"<$elsewhere/>; rel=\\\"next\\\"\"}"; do
  world ".faults = [{reply: {$reply}}]"
  is "$(collect agents --again | cut -c1) $(messages 'another server') $(requests elsewhere)" '1 another server 0' \
    "it goes to no other origin: ${reply:0:14}"
done
pg_dump >"$WORK/dump.sql"
is "$(cat "$WORK/dump.sql" "$SCRATCH/main.log" | grep -c up-secret)" 0 "nor into a table or the server's log"

# Where a feed stands
world 'del(.faults)'
sql -c 'CREATE ROLE collect_reader LOGIN; CREATE ROLE collect_curator LOGIN' \
  -c "SELECT merit.grant_access('agents', 'read', 'collect_reader'), merit.grant_access('agents', 'curate', 'collect_curator')" \
  >/dev/null
is "$(collect agents -U collect_curator --again)" '0|1 feeds read|0 releases added' 'the level curate is enough'
forget_requests feeds
is "$(collect agents -U collect_reader) $(messages 'denied for table feeds') $(requests feeds)" '2 denied for table feeds 0' \
  'a reader can neither collect nor see the feeds'
merit publish agents >/dev/null
merit export agents "$WORK/export" >/dev/null
is "$(grep -rlF -e "$feeds" "$WORK/export" | wc -l) $(sql -c "SELECT count(*) FROM agents.logs WHERE name = 'feeds'")" '0 0' \
  'which are in no export or seal'
is "$(grep -c "^$feeds/repos/acme/anvil/releases for anvil" "$WORK/dump.sql")" 1 'but are in a dump'

merit create arena pairwise >/dev/null
is "$(collect arena) $(messages 'has nothing to collect')" '2 has nothing to collect' 'a method may have no feeds'
done_testing
