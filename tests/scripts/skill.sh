#!/usr/bin/env bash
# The skill for coding agents is well formed, and each command in it does what it says.
skill=$(realpath "$(dirname "$0")/../../docs/skills/adrfix/SKILL.md")
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# The format wants the folder's name, and a description of at most 1,024 characters.
[[ $(sed -n '1p;2p;4p' "$skill") == $'---\nname: adrfix\n---' ]] || fail "the frontmatter is wrong"
sed -n 3p "$skill" | grep -qE '^description: [^:#]{1,1024}$' || fail "the description is wrong"

repository shop
record docs/adr/0007-poll.md 'Poll for events'
# shellcheck disable=SC2016 # the backticks are Markdown
record docs/adr/0012-queue.md 'Use RabbitMQ' 'The workers in `src/queue/` need a broker.'
commit

said=
# shellcheck disable=SC2016
mapfile -t lines < <(sed -n '/^```sh$/,/^```$/{/^```/!p}' "$skill")
for line in "${lines[@]}"; do
    eval "words=($line)"
    # shellcheck disable=SC2154 # set by the line above
    expect 0 '' "${words[@]:1}"
    said+=$output
done

[[ $said == 'src/queue/worker.js: 1 decision in force'*'ADR-0012  Use RabbitMQ'* ]] || fail "$said"
holds docs/adr/0007-poll.md 'superseded'
holds docs/adr/0012-queue.md 'superseded'
holds docs/adr/0013-use-kafka-for-all-events.md 'Use Kafka for all events'
expect 0 'ADR-0013  accepted' list --in-force
omits ADR-0012
expect 0 'No findings'
