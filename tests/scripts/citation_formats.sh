#!/usr/bin/env bash
# A finding in a program has its place in every format, however the file is saved.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

repository shop
record docs/adr/0001-kiln.md Kiln
expect 0 '' status 1 deprecated
printf 'rules:\n  retired-citation: error\n  unknown-citation: error\n' >.adrfix.yml
mkdir 'my src'
printf '\xEF\xBB\xBF// é See ADR-0001.\r\n\r\n// \xE9 See ADR-0009' >'my src/kiln.c'
printf '\xEF\xBB\xBF# adrfix-disable\r\n# See ADR-0001.\r\n' >silenced.sh
printf '// See ADR-0001.\n\0' >binary.c
{
    echo '// See ADR-0001.'
    head -c 17000000 /dev/zero | tr '\0' '\n'
} >large.c

expect 1 'my src/kiln.c:1:10: error: ADR-0001 is deprecated'
[[ $output == *'my src/kiln.c:3:10: '* && $output == *'Found 2 errors'* ]] || fail "$output"
expect 1 '::error file=my src/kiln.c,line=1,col=10,title=retired-citation::' --format github
expect 1 '- my src/kiln.c: citation: ADR-0009' --format markdown
expect 1 '"path": "my src/kiln.c"' --format json
expect 1 '"uri": "my%20src/kiln.c"' --format sarif
[[ $output == *'"startLine": 3'* ]] || fail "$output"

expect 0 '' --update-baseline
printf '// See ADR-0009, and docs/adr/0001-kiln.md.\n' >'my src/kiln.c'
expect 0 'The baseline hides 2 findings'
