#!/bin/bash
# A hook names the staged files. The index gets no row for a draft that is not in the commit.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

repository draft
record docs/adr/0001-a.md A
record docs/adr/0002-b.md B
record docs/adr/0003-c.md C
printf -- '- [A](0001-a.md)\n- [B](0002-b.md)\n' >docs/adr/README.md
commit
record docs/adr/0004-d.md D
expect 0 "git does not track the record" --write -- docs/adr/README.md
holds docs/adr/README.md 0003-c.md
if grep 0004 docs/adr/README.md; then fail "the draft has a row"; fi
expect 0 "" --write
holds docs/adr/README.md 0004-d.md
