#!/usr/bin/env bash
# Kills a write while it stages its files, and while it replaces them: killed_write.sh ADRFIX
# Every record must be wholly old or wholly new, and the next write must end the work.
# shellcheck source=../scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

mkdir -p old/docs/adr
echo 'profile: madr' >old/.adrfix.yml
for number in {1001..1400}; do
    printf -- '---\nstatus: Accepted\n---\n\n# Choice %s\n' "$number" >"old/docs/adr/$number-choice.md"
done
cp -R old new
expect 0 '' -C new --write
holds new/docs/adr/1400-choice.md 'status: accepted'

# kill_at JOURNAL: fails if the write was over before it could be caught.
kill_at() {
    rm -rf tree
    cp -R old tree
    "$adrfix" -C tree --write >/dev/null 2>&1 &
    while [[ ! -e tree/$1 ]] && kill -0 $! 2>/dev/null; do :; done
    kill -9 $! 2>/dev/null || true
    wait $! 2>/dev/null || true
    [[ -e tree/$1 ]]
}

for journal in .adrfix-journal.new .adrfix-journal; do
    tries=0
    until kill_at $journal; do
        ((++tries < 50)) || fail "no write was caught with its $journal"
    done
    for file in old/docs/adr/*; do
        name=${file#old/}
        text=$(<"tree/$name")
        [[ $text == "$(<"$file")" || $text == "$(<"new/$name")" ]] || fail "$name is torn: $text"
    done
    expect 0 '' -C tree --write
    diff -r tree new
done
