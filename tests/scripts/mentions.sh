#!/usr/bin/env bash
# A spelling that one feature knows, all know: the rules, show, for, review, the server and renumber.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

message() {
    printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1"
}

# ask METHOD FILE COLUMN: what the server says of that place in the file's first line.
ask() {
    local document="\"textDocument\": {\"uri\": \"file://$PWD/$2\""
    local text
    text=$(sed 's/\\/\\\\/g' "$2")
    {
        message '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
        message "{\"jsonrpc\": \"2.0\", \"method\": \"textDocument/didOpen\", \"params\": {$document,
            \"languageId\": \"text\", \"version\": 1, \"text\": \"$text\"}}}"
        message "{\"jsonrpc\": \"2.0\", \"id\": 2, \"method\": \"textDocument/$1\", \"params\": {$document},
            \"position\": {\"line\": 0, \"character\": $3}}}"
        message '{"jsonrpc": "2.0", "id": 3, "method": "shutdown"}'
    } | "$adrfix" server
}

# seen_by FILE COLUMN: the features that take the file's one line for a citation of ADR-0012.
seen_by() {
    [[ $("$adrfix" --select retired-citation 2>&1) != *"$1:1:"*'see ADR-0013'* ]] || echo rule
    [[ $("$adrfix" --select retired-citation "$1" 2>&1) != *'see ADR-0013'* ]] || echo hook
    [[ $("$adrfix" show 12) != *"$1:1"* ]] || echo show
    [[ $("$adrfix" for "$1") != *ADR-0013* ]] || echo for
    [[ $("$adrfix" review --base main) != *superseded* ]] || echo review
    [[ $(ask hover "$1" "$2") != *'ADR-0012: Cache'* ]] || echo hover
    [[ $(ask definition "$1" "$2") != *'docs/adr/0012-cache.md"'* ]] || echo definition
    [[ $(ask references "$1" "$2") != *'docs/adr/0013-store.md"'* ]] || echo references
    [[ $("$adrfix" renumber --dry-run docs/adr/0012-cache.md 31 2>&1) != *'+// As in '*31* ]] || echo renumber
}

repository shop
record docs/adr/0011-queue.md 'MADR-0011: Queue'
record docs/adr/0012-cache.md 'MADR-0012: Cache'
record docs/adr/0013-store.md 'MADR-0013: Store'
expect 0 '' supersede 12 13
git remote add origin https://example.com/pots/shop.git
commit

for spelling in ADR-0012 'ADR 12' 'ADR #12' 'ADR no. 12' 'ADR\-0012' 'ADR&nbsp;0012' MADR-0012 \
    'ADRs 11 and 12' 'decision 0012' docs/adr/0012 0012-cache 'docs\adr\0012-cache.md' \
    https://example.com/pots/shop/blob/main/docs/adr/0012-cache.md; do
    before=${spelling%12*}
    for file in kiln.c kilns.md; do
        echo "// As in $spelling, we keep it." >$file
        seen=$(seen_by $file $((${#before} + 10)) | xargs)
        [[ $seen == 'rule hook show for review hover definition references renumber' ]] ||
            fail "$spelling in $file is seen only by: $seen"
        expect 1 "+// As in ${spelling/12/31}," renumber --dry-run docs/adr/0012-cache.md 31
        rm $file
    done

    # The paragraph cites the record already, so the dead link may have meant another.
    echo "See [ADR-0007](docs/adr/0007-cache.md) and $spelling." >kilns.md
    "$adrfix" --write >/dev/null 2>&1 || true
    holds kilns.md 0007-cache.md
done

for text in ADR-0012 'ADR #12' 'ADR\-0012' 'ADR&nbsp;0012' MADR-0012 'decision 0012'; do
    echo "See [$text](docs/adr/0011-queue.md)." >kilns.md
    [[ $("$adrfix" 2>&1) == *'kilns.md:1:'*'[link-text]'* ]] || fail "link-text misses $text"
done

# These may be no record of ours, to any of them.
for spelling in 'ADR-0012 of the Lantern project' 'ADR 12.5' 'ADR 12 million' \
    'Lantern ADR-0012' https://example.com/ADR-0012 \
    https://example.com/lamps/lantern/blob/main/docs/adr/0012-cache.md; do
    echo "// As in $spelling, we keep it." >kilns.md
    before=${spelling%12*}
    seen=$(seen_by kilns.md $((${#before} + 10)) | xargs)
    [[ -z $seen ]] || fail "$spelling is seen by: $seen"
    expect 1 'kilns.md:1: ' renumber --dry-run docs/adr/0012-cache.md 31
done
echo 'As in ADR-0012 of the shop, we keep it.' >kilns.md
expect 1 '+As in ADR-0031 of the shop' renumber --dry-run docs/adr/0012-cache.md 31

# A URL of one commit cites the record, but stays as it is.
echo "// As in https://example.com/pots/shop/blob/$(git rev-parse HEAD)/docs/adr/0012-cache.md" >kiln.c
seen=$(seen_by kiln.c 98 | xargs)
[[ $seen == 'rule hook show for review hover definition references' ]] || fail "seen only by: $seen"
rm kiln.c

# An ID that names no record is a mention too.
echo 'As in ADRs 12 and 19, we keep it.' >kilns.md
expect 0 'cites 19, which is missing' review --base main

# A date, a year's folder and a glob are no IDs.
echo 'See docs/adr/20240301-queue, docs/adr/2024/, docs/adr/0*.md and docs/adr/000?-a.' >kilns.md
expect 0 '' review --base main
omits missing
