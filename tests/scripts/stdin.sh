#!/usr/bin/env bash
# --stdin-filename: stdin.sh ADRFIX
set -euo pipefail
adrfix=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/repo/docs/adr"
cd "$work/repo"
old=docs/adr/0001-a.md
new=docs/adr/0002-b.md
printf -- '---\nstatus: accepted\n---\n# A\n' >$old
printf -- '---\nstatus: accepted\n---\n# B\n' >$new
cp -r . ../before

# run STATUS INPUT ARGUMENT...
run() {
    local expected=$1 status=0
    printf '%b' "$2" >../in
    shift 2
    "$adrfix" "$@" <../in >../out 2>../err || status=$?
    ((status == expected)) || fail "adrfix $* gave $status, not $expected"
}

fail() {
    echo "line ${BASH_LINENO[1]}: $1"
    cat ../out ../err
    exit 1
}

holds() {
    grep -qF -- "$2" "../$1" || fail "$1 lacks $2"
}

# An editor may save a filter's messages into the record.
is_silent() {
    [[ ! -s ../err ]] || fail "the filter printed messages"
}

prints() {
    cmp <(printf '%b' "$1") ../out || fail "the text differs"
}

# The text counts, not the file; and so does what it causes in others.
run 1 '---\nstatus: accepted\nsupersedes: ADR-0001\n---\n' --stdin-filename $new
holds out "$old:2:1: error: ADR-0002 supersedes this record"
holds err "Next: adrfix --write $new "

# The file need not exist, a `-` may follow, and -C applies.
run 1 '---\nstatus: accepted\nsupersedes: ADR-0009\n---\n' -C docs --stdin-filename adr/0003-c.md -
holds out "adr/0003-c.md:3:13: error: \`ADR-0009\` names no record"

# Only the fault changes: not the BOM, the line breaks, or the body past the head.
body='---\r\n# B\r\n\r\n## Context\r\n\r\nText\r\n\r\n## More\r\n\r\nNo final break'
run 0 "\xEF\xBB\xBF---\r\nStatus: Accepted\r\n$body" --stdin-filename $new --write
prints "\xEF\xBB\xBF---\r\nstatus: accepted\r\n$body"
is_silent
run 0 '---\nStatus: accepted\n---\n' --stdin-filename $new --write --format json
prints '---\nstatus: accepted\n---\n'
holds err '"fixed": true'
run 0 '# B\n\n* Status: accepted\n\n## Context\n' --stdin-filename $new --write --migrate
holds out 'status: accepted'
is_silent
run 1 '# B\n\n[Gone](gone.md)\n' --stdin-filename $new --write --max-warnings 0
is_silent

# Half of a fix would lose the relation, so none of it is made.
moving='---\nstatus: superseded\nsuperseded-by: ADR-0002\n---\n# A\n'
run 1 "$moving" --stdin-filename $old --write --profile forward
prints "$moving"
is_silent
run 1 "$moving" --stdin-filename $old --write --profile forward --format text
holds err "[authored-inverse]"
run 1 "$moving" --stdin-filename $old --dry-run --profile forward
prints ''

# What is no record, is broken or is empty comes back as it is.
run 0 'Status: Accepted\0\xFF\n' --stdin-filename notes.txt --write
prints 'Status: Accepted\0\xFF\n'
run 1 '---\nstatus: [\n---\n' --stdin-filename $new --write
prints '---\nstatus: [\n---\n'
run 0 '' --stdin-filename $new --write
prints ''

# A page's link is mended.
run 0 '[A](docs/adr/0007-a.md)\n' --stdin-filename README.md --write
prints '[A](docs/adr/0001-a.md)\n'

# Whatever goes wrong, a filter gives its text back.
echo 'rules: [' >../wrong.yml
for wrong in --no-such-option --dry-run --profile=none --max-warnings=x --config=../wrong.yml; do
    run 2 'Status: Accepted\0\r\n' $wrong --stdin-filename=$new --write
    prints 'Status: Accepted\0\r\n'
done
run 2 'text' --stdin-filename $new --config ../wrong.yml
prints ''
run 2 'text' --stdin-filename $new --write $old
holds err "give no PATH"
prints 'text'
run 2 'text' --stdin-filename docs/adr
holds err "is a folder's"
run 2 'text' --stdin-filename $new --update-baseline
holds err "does not go with --update-baseline"
head -c $((64 * 1024 * 1024 + 1)) /dev/zero >../in
"$adrfix" --stdin-filename $new --write <../in >../out 2>../err && fail "it took 64 MiB"
holds err "limit of 64 MiB"
cmp ../in ../out || fail "the text differs"
if [[ -w /dev/full ]]; then
    "$adrfix" --stdin-filename $new --write <<<text >/dev/full 2>../err && fail "a lost text passed"
    holds err "cannot write to standard output"
fi

diff -r ../before .
