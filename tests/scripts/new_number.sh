#!/bin/bash
# `new` passes over a number that a fetched branch holds.
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

repository origin
record docs/adr/0001-kiln.md Kiln
commit
git switch -q -c glaze
record docs/adr/0002-glaze.md Glaze
record docs/adr/0050-far-ahead.md "Far ahead"
commit
git switch -q main
git clone -q . ../clone
cd ../clone
echo "ADR-0002 is to be about clay." >plan.txt

expect 0 "0002-glaze.md on another branch has 2" new Clay
[[ -f docs/adr/0003-clay.md ]] || fail "it did not take 3: $output"
expect 0 0004-wheel.md new Wheel
omits note
