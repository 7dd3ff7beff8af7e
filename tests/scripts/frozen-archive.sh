#!/bin/bash
# A default write leaves the records whose checksums are kept, and mends the others.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

repository frozen
mkdir -p docs/design
echo '# Note' >docs/design/note.md
for n in 1 2 3 4; do
    record "spec/decisions/000$n-topic-$n.md" "Topic $n" 'See [the note](../../docs/design/note.md).'
done
commit
git mv spec docs/v1
(cd docs/v1 && sha256sum decisions/0001* >MANIFEST.sha256)
sha256sum --tag docs/v1/decisions/0002* >SHA256SUMS
sha256sum -b docs/v1/decisions/0003* | sed 's/$/\r/' >docs/v1/checksums.txt
commit

expect 0 'is listed in a file of checksums' --write
[[ $(git diff --name-only) == docs/v1/decisions/0004-topic-4.md ]] || fail "$(git diff)"
