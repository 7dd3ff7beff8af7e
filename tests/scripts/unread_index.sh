#!/bin/bash
# A command says so where it cannot keep an index in step.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

repository unread
for name in 1-kiln 2-glaze 3-clay; do
    record "docs/adr/000$name.md" "${name#*-}"
    echo "- [${name#*-}](000$name.md) (accepted)"
done >../index.md

iconv -f UTF-8 -t UTF-16 ../index.md >docs/adr/README.md
cp docs/adr/README.md ../before.md
expect 0 "ADR-0004 in docs/adr/README.md: the file is saved as UTF-16" new Wheel
expect 0 "ADR-0002 in docs/adr/README.md: the file is saved as UTF-16" status 2 deprecated
cmp docs/adr/README.md ../before.md

tr '\n' '\r' <../index.md >docs/adr/README.md
expect 0 "lone CR" status 3 deprecated
tr "\r" "\n" <docs/adr/README.md | cmp - ../index.md

# Far from the records, such a file is hardly their index.
mkdir api
mv ../before.md api/README.md
cp ../index.md docs/adr/README.md
expect 0 "" status 1 deprecated
omits api/README.md
holds docs/adr/README.md "(0001-kiln.md) (deprecated)"
