#!/usr/bin/env bash
# A spelling that one feature knows, all know: review, hover, broken-link and renumber.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

message() {
    printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1"
}

# hover COLUMN: what the server says of that place in the first line of notes.md.
hover() {
    local document="\"textDocument\": {\"uri\": \"file://$PWD/notes.md\""
    local text
    text=$(sed 's/\\/\\\\/g' notes.md)
    {
        message '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
        message "{\"jsonrpc\": \"2.0\", \"method\": \"textDocument/didOpen\", \"params\": {$document,
            \"languageId\": \"markdown\", \"version\": 1, \"text\": \"$text\"}}}"
        message "{\"jsonrpc\": \"2.0\", \"id\": 2, \"method\": \"textDocument/hover\", \"params\": {$document},
            \"position\": {\"line\": 0, \"character\": $1}}}"
        message '{"jsonrpc": "2.0", "id": 3, "method": "shutdown"}'
    } | "$adrfix" server
}

repository shop
record docs/adr/0011-queue.md 'MADR-0011: Queue'
record docs/adr/0012-cache.md 'MADR-0012: Cache'
sed -i.old 's/accepted/deprecated/' docs/adr/0012-cache.md
rm docs/adr/*.old
commit

for spelling in ADR-0012 'ADR 12' 'ADR #12' 'ADR no. 12' 'ADR\-0012' 'ADR&nbsp;0012' MADR-0012 \
    'ADRs 11 and 12' 'decision 0012' docs/adr/0012 0012-cache 'docs\adr\0012-cache.md'; do
    echo "As in $spelling, we keep it." >notes.md
    expect 0 'deprecated' review --base main
    before=${spelling%12*}
    [[ $(hover $((${#before} + 7))) == *'ADR-0012: Cache'* ]] || fail "no hover on $spelling"
    expect 1 "+As in ${spelling/12/31}," renumber --dry-run docs/adr/0012-cache.md 31

    # The paragraph cites the record already, so the dead link may have meant another.
    echo "See [ADR-0007](docs/adr/0007-cache.md) and $spelling." >notes.md
    "$adrfix" --write >/dev/null 2>&1 || true
    holds notes.md 0007-cache.md
done

for text in ADR-0012 'ADR #12' 'ADR\-0012' 'ADR&nbsp;0012' MADR-0012 'decision 0012'; do
    echo "See [$text](docs/adr/0011-queue.md)." >notes.md
    [[ $("$adrfix" 2>&1) == *'notes.md:1:'*'[link-text]'* ]] || fail "link-text misses $text"
done

# These may be no record of ours, to any of them.
for spelling in 'ADR-0012 of the Lantern project' 'ADR 12.5' 'ADR 12 million' \
    https://example.com/ADR-0012; do
    echo "As in $spelling, we keep it." >notes.md
    expect 0 '' review --base main
    omits deprecated
    expect 1 'notes.md:1: ' renumber --dry-run docs/adr/0012-cache.md 31
    omits '+As in'
done
echo 'As in ADR-0012 of the shop, we keep it.' >notes.md
expect 1 '+As in ADR-0031 of the shop' renumber --dry-run docs/adr/0012-cache.md 31

# An ID that names no record is a mention too.
echo 'As in ADRs 12 and 19, we keep it.' >notes.md
expect 0 'cites 19, which is missing' review --base main

# A date, a year's folder and a glob are no IDs.
echo 'See docs/adr/20240301-queue, docs/adr/2024/, docs/adr/0*.md and docs/adr/000?-a.' >notes.md
expect 0 '' review --base main
omits missing
