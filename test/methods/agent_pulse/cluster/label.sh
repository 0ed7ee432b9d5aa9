# shellcheck shell=bash
# "merit label", from a pipe and at a terminal.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/methods/agent_pulse/support.sh
source test/methods/agent_pulse/support.sh

new_board pulse
sql -c "SELECT pulse.add_subject('anvil-pro', 'Forge \"Pro\"')" >/dev/null
post 'Post '{1..8} $'Red \e[31m text\a\r\n0 of 50 needed> none\n\xe2\x80\xae reversed' 'Erased.'
sql -c "SELECT pulse.erase('reports', '{10}', 'Asked for.')" -c "SELECT pulse.ingest(jsonb_build_object('source', 'github',
  'id', 9, 'classifier', 'clf', 'themes', ARRAY['its answer'], 'mentions', '[]'::jsonb))" >/dev/null

# label INPUT [OPTION...]: prints the exit status.
label() { printf '%b' "$1" | merit label pulse "${@:2}" >"$WORK/output" 2>"$WORK/messages" && echo 0 || echo $?; }
shown() { sed -En 's/^github:([0-9]+) .*/\1/p' "$WORK/output" | xargs; }
labels_of() {
  ask "SELECT slug, dimension, value FROM (SELECT mentions FROM @.reference_labels WHERE post_id = '$1' ORDER BY id DESC LIMIT 1)
    AS latest LEFT JOIN merit.unpack_mentions(mentions) ON TRUE LEFT JOIN @.subjects ON subjects.id = subject_id ORDER BY 1, 2"
}
labelled() { ask 'SELECT count(DISTINCT post_id) FROM @.reference_labels'; }

label 'none\n' --dry-run >/dev/null
read -ra order <<<"$(shown)"
is "$(printf '%s\n' "${order[@]}" | sort -n | xargs) $(labelled)" '1 2 3 4 5 6 7 8 9 0' 'a dry run lists the posts, less the erased'

is "$(label 'anvil speed=-1 code=+2; QUILL 2 v=0.5\r\n\nskip\nnone\nforge l=-2') $(shown)" "0 ${order[*]:0:5}" \
  'a pipe meets them in that order'
is "$(labels_of "${order[0]}")" 'anvil|code_quality|2 anvil|speed|-1 quill-2|value|0.5' 'slugs, names and their starts'
is "$(labels_of "${order[1]}"),$(labels_of "${order[2]}"),$(labels_of "${order[3]}")" ',||,anvil-pro|limits|-2' \
  'skip saves nothing, and none saves no mentions'

is "$(label 'anvil sp=1\nb\nanvil sp=2\nq\nnone\n') $(shown) $(labels_of "${order[4]}") $(labelled)" \
  "0 ${order[4]} ${order[5]} ${order[4]} ${order[5]} anvil|speed|2 4" 'the next sitting goes on, and back corrects a label'

is "$(label 'none\nanvil speed=3\nnone\n') $(said 'line 2.*') $(labelled)" '2 line 2: "3" is not a number from -2 to 2 5' \
  'a bad line ends a pipe, and those before it are saved'
refuses() { is "$(label "$1\n") $(said "$2") $(labelled)" "2 $2 5" "$1 is refused"; }
refuses 'an speed=1' 'could be anvil, anvil-pro'
refuses 'nobody speed=1' 'unknown subject'
refuses 'anvil fun=1' 'unknown dimension'
refuses 'anvil speed=nan' 'is not a number'
refuses 'anvil speed=1 sp=2' 'given twice'
refuses 'speed=1' 'needs a subject'
refuses 'anvil speed=1 quill' 'has no value'
is "$(label none --post github:10) $(said 'no post')" '2 no post' 'so is an erased post'

label '' --post github:9 >/dev/null
is "$(grep -c '^  | ' "$WORK/output") $(grep -c -P '[\x00-\x1f]|\x{202e}|its answer' "$WORK/output")" '3 0' \
  "a post is shown as text, behind a bar, and without a classifier's answer"

coproc keeper { merit label pulse; }
while read -r first _ <&"${keeper[0]}" && [[ $first != github:* ]]; do :; done
is "$first $(label '' && shown)" "github:${order[6]} 0"$'\n'"${order[7]}" 'two keepers at once are shown different posts'
echo quit >&"${keeper[1]}"

# At a terminal it types a bad line and a good one, and is killed at the next prompt.
/usr/bin/python3 - >"$WORK/output" <<'PYTHON'
import os, pty, signal
child, terminal = pty.fork()
if child == 0:
    os.execvp("merit", ["merit", "label", "pulse", "--post", "github:1", "--post", "github:2"])
for line in b"anvil fast\n", b"anvil us=2\n", None:
    seen = b""
    while not seen.endswith(b"needed> "):
        seen += os.read(terminal, 65536)
    print(seen.decode())
    os.write(terminal, line) if line else os.kill(child, signal.SIGKILL)
PYTHON
is "$(grep -c 'has no value' "$WORK/output") $(labels_of 1)" '1 anvil|usability|2' 'a terminal asks again, and saves at once'
done_testing
