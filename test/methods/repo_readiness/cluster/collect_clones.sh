#!/usr/bin/env bash
# merit scan URL and merit collect, on made-up repositories.
source test/support/tap.sh
source test/support/feeds.sh
source test/methods/repo_readiness/support.sh
host='' elsewhere=''
stand_in elsewhere test/methods/repo_readiness/git_server.py "$WORK"
stand_in host test/methods/repo_readiness/git_server.py "$WORK" "$elsewhere"
cd "$WORK"
mkdir temporary
export TMPDIR=$WORK/temporary TOKEN=made-up-secret

put rocket/README.md 2000
commit rocket
git -C rocket tag -a v1 -m first
put rocket/AGENTS.md 900
printf '[submodule "part"]\npath = part\nurl = %s\n' "$elsewhere/public/sketch" >rocket/.gitmodules
commit rocket
git -C rocket update-index --add --cacheinfo "160000,$(git -C rocket rev-parse HEAD),part"
git -C rocket commit -qm submodule
put sketch/main.c
commit sketch
git init -q empty

# Any of these that ran would leave a mark.
mkdir hooks
printf '#!/bin/sh\ntouch "%s"\n' "$WORK/mark" | tee hooks/{reference-transaction,post-checkout} >ask
chmod +x hooks/* ask
git config --global core.hooksPath "$WORK/hooks"
git config --global core.askPass "$WORK/ask"
git config --global protocol.ext.allow always
git config --global fetch.recurseSubmodules true
export GIT_ASKPASS=$WORK/ask SSH_ASKPASS=$WORK/ask

card() { merit scan --json "$@" | jq -c 'del(.path)'; }
is "$(card "$host/public/rocket")" "$(card --rev HEAD rocket)" 'a URL scores as its head does'
is "$(requests host 'map(select(.body | contains("deepen 1"))) | length')" 1 'from a shallow clone'
is "$(GIT_DIR=$WORK/sketch/.git card --rev v1 "file://$WORK/rocket")" "$(card --rev v1 rocket)" \
  "--rev picks a tag, and a hook's variables do not mislead git"
is "$(fault --rev 'main:refs/x' "$host/public/rocket" | grep -o '^2.*cannot fetch' | cut -c1)" 2 'a revision is no refspec'
is "$(fault "$host/public/absent" | grep -Eo '^2|not found' | xargs)" '2 not found' 'a wrong URL is an error'
is "$(fault "$host/private/rocket" | grep -o 'prompts disabled')" 'prompts disabled' 'no password is asked for'
is "$(fault --timeout 1 "$host/slow/rocket" | grep -o 'more than 1 seconds')" 'more than 1 seconds' 'a clone has a time-out'
is "$(PATH=$WORK/hooks "$(command -v merit)" scan "$host/public/rocket" 2>&1 | grep -o 'not installed')" 'not installed' \
  'git is needed'
is "$(requests elsewhere)" 0 'no submodule is fetched'

is "$(card --token-env TOKEN "$host/private/rocket")" "$(card --rev HEAD rocket)" 'a token opens a private repository'
is "$(fault --token-env TOKEN "$host/echo/rocket" | grep -o 'x-access-token.*')" 'x-access-token:[secret]' 'its echo is hidden'
is "$(fault --token-env TOKEN "$host/moved/rocket" | cut -c1) $(requests elsewhere)" '2 0' 'and it follows no redirect'
is "$(fault "$host/moved/rocket")" '0 ' 'which is followed without one'
address=${host#http://}
for url in "http://me:$TOKEN@$address/a" "http://$TOKEN@$address/a" "$host/a?token=$TOKEN" "ssh://me:$TOKEN@$address/a" \
  "me:$TOKEN@$address/a" "http://me:a/$TOKEN@$address/a"; do
  is "$(fault "$url")" '2 merit: error: a URL holds a user, a password or a query, or is malformed' \
    "a credential in a URL is refused unseen: ${url//$address/host}"
done

merit create repos repo_readiness >/dev/null
scans() { sql -c "SELECT string_agg(subject, ' ' ORDER BY subject) FROM repos.scans"; }
merit scan --board repos "$host/public/sketch" >/dev/null
is "$(scans)" public/sketch 'a URL names its subject'
settings "{subjects: {\"public/sketch\": {clone: \"$host/public/sketch\"},
  rocket: {name: \"Rocket\", clone: {url: \"$host/private/rocket\", token_env: \"TOKEN\"}}}}"
is "$(collect repos --dry-run) $(scans)" \
  '0|1 subjects added|2 feeds read|1 scans added|This was a dry run, and nothing was stored. public/sketch' 'a dry run'
is "$(collect repos)" '0|1 subjects added|2 feeds read|1 scans added' 'collect scans a head that the board lacks'
is "$(merit show repos --json | jq -cs 'flatten | map([.rank, .subject, .revision])[0]')" \
  "[1,\"rocket\",\"$(git -C rocket rev-parse HEAD)\"]" 'an empty board becomes a leaderboard with no SQL'
sql -c "SELECT repos.retract('scans', array_agg(id), 'A mistake.') FROM repos.scans WHERE subject = 'rocket'" >/dev/null
forget_requests host
is "$(collect repos) $(requests host 'map(select(.body | contains("deepen"))) | length')" '0|2 feeds read|0 scans added 0' \
  'a head that has not moved is not cloned, even if its scan is retracted'
put sketch/LICENSE
git -C sketch add -A
git -C sketch -c core.hooksPath=/dev/null commit -qm licence
is "$(collect repos) $(collect repos --again)" '0|2 feeds read|1 scans added 0|2 feeds read|2 scans added' \
  'one that has is, and --again scans all'

settings "{subjects: ({a: \"--upload-pack=$WORK/ask\", b: \"ext::$WORK/ask\", c: \"$host/public/empty\", d: \"$WORK/sketch\"}
  | with_entries(.value = {name: .key, clone: .value}))}"
is "$(collect repos)" '1|4 subjects added|1 feeds read|3 feeds failed|1 scans added' "one clone's failure holds up no other"
is "$(messages "strange pathname|'ext' not allowed|no commit at HEAD" | paste -sd ,)" \
  "strange pathname,'ext' not allowed,no commit at HEAD" 'a URL is no option, and names no program'
settings "{subjects: {a: {clone: \"http://me:$TOKEN@$address/a\"}}}"
is "$(collect repos) $(messages "a.clone holds a user|$TOKEN")" '2 a.clone holds a user' 'the settings take no credential'
settings "{subjects: {d: {clone: \"$WORK/sketch\"}, D: {clone: \"$WORK/rocket\"}}}"
is "$(collect repos) $(messages 'the same subject')" '2 the same subject' 'a subject has one repository'
is "$(pg_dump | grep -c "$TOKEN")" 0 'and no table holds one'
is "$(find temporary mark -mindepth 0 2>/dev/null)" temporary 'no hook or helper has run, and no folder is left'

# processes: the command lines of those that work in a temporary folder.
processes() {
  find /proc/[0-9]*/cwd -maxdepth 0 -lname "$TMPDIR/*" -printf '%h/cmdline\n' 2>/dev/null | xargs -r cat 2>/dev/null | tr '\0' ' '
}
forget_requests host
merit scan --token-env TOKEN "$host/slow/rocket" &
await_requests host 3
is "$(processes | grep -Eo "depth=1|$TOKEN|Basic" | sort -u)" depth=1 'the token is in no command line'
{ kill -KILL $! && wait $!; } 2>/dev/null || true
for _ in {1..200}; do
  [[ -n $(processes)$(ls temporary) ]] || break
  sleep 0.05
done
is "$(processes)$(ls temporary)" '' 'a killed command leaves no git and no folder behind'
done_testing
