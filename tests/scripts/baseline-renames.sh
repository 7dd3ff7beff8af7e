#!/usr/bin/env bash
# A baseline's entry follows a rename that git knows, and hides nothing new.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

repository shop
record docs/adr/0001-queue.md Queue
record docs/adr/0002-cache.md Cache
record docs/adr/0003-logs.md Logs
record docs/adr/0003-mail.md Mail
sed -i 's/^status: accepted/status: parked/' docs/adr/0001-queue.md
sed -i 's/^status: accepted/&\nsupersedes: ADR-0001/' docs/adr/0002-cache.md
expect 0 Wrote --update-baseline
holds .adrfix-baseline.json '"record": "docs/adr/0002-cache.md"'
holds .adrfix-baseline.json duplicate-number
commit

# Staged, then committed, then renamed again; the other record of an entry too.
git mv docs/adr/0001-{queue,stream}.md
git mv docs/adr/0003-{mail,post}.md
expect 0 'No new findings' --max-warnings 0
commit
git mv docs/adr/0002-{cache,store}.md
git mv docs/adr docs/decisions
expect 0 'No new findings' --max-warnings 0
commit

# An old duplicate that moves to another number that is taken is a new one.
git mv docs/decisions/000{3,2}-post.md
expect 1 'the number 0002 also belongs to'
omits parked
git mv docs/decisions/000{2,3}-post.md

# A command that moves the file once more takes the entry along.
expect 0 0009-stream.md renumber 1 9
expect 0 'No new findings' --max-warnings 0

expect 0 '' --update-baseline
holds .adrfix-baseline.json '"file": "docs/decisions/0009-stream.md"'
! grep docs/adr .adrfix-baseline.json || fail "an old path stayed"
