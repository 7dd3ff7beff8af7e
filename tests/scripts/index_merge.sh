#!/usr/bin/env bash
# Two branches add a record with one number, and an entry at the same place. One `renumber` settles
# both, whatever the index looks like and however git came to the conflict.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# Each of these takes a number, a slug and a title, and prints the entry; with none, the page's head.
table() {
    if (($#)); then
        printf '| [%04d](%04d-%s.md) | %s |\n' "$1" "$1" "$2" "$3"
    else
        printf '| ADR | Title |\n|---|---|\n'
    fi
}
bare() {
    if (($#)); then printf '| %04d | %s |\n' "$1" "$3"; else table "$@"; fi
}
counting() {
    if (($#)); then printf '%d. [%s](%04d-%s.md)\r\n' "$1" "$3" "$1" "$2"; else printf '# Log\r\n\r\n'; fi
}
menu() {
    if (($#)); then
        printf '  - %04d %s: adr/%04d-%s.md\n' "$1" "$3" "$1" "$2"
    else
        printf 'site_name: Pots # ours\nslugify: !!python/name:pots.slug\nnav:\n'
    fi
}

add() {
    record "$(printf 'docs/adr/%04d-%s.md' "$1" "$2")" "$3"
    "$form" "$@" >>"$page"
}

# settle FORM PAGE STYLE BRANCH GIT_ARGUMENT...: the git command runs on that branch.
settle() {
    form=$1 page=$2
    repository "$1-$3-$4-$5"
    git config merge.conflictStyle "$3"
    mkdir -p docs/adr
    "$form" >"$page"
    add 1 kiln Kiln
    add 2 glaze Glaze
    commit
    cp "$page" "$scratch/want"
    { "$form" 3 wheel Wheel && "$form" 4 clay Clay; } >>"$scratch/want"
    git checkout -q -b topic
    add 3 clay Clay
    commit
    git checkout -q main
    add 3 wheel Wheel
    commit
    git checkout -q "$4"
    git "${@:5}" >/dev/null 2>&1 && fail "git ${*:5} met no conflict"

    expect 1 'conflict markers' --select stale-index,duplicate-number
    "$adrfix" renumber --dry-run >"$scratch/diff" || true
    git apply --check "$scratch/diff"
    expect 0 'Renamed docs/adr/0003-clay.md to docs/adr/0004-clay.md' renumber
    cmp -s "$page" "$scratch/want" || fail "$*: $(cat "$page")"
    expect 0 'No findings'
}

settle table docs/adr/README.md merge main merge topic
settle table docs/adr/README.md diff3 topic merge main
settle table docs/adr/log.md diff3 topic rebase main
settle bare docs/adr/README.md merge topic merge main
settle counting docs/adr/README.md merge topic merge main
settle menu mkdocs.yml merge topic rebase main
settle menu mkdocs.yml diff3 topic merge main

# The definitions of reference links conflict too, and both sides have taken one label.
# labelled NUMBER-SLUG...: writes the records and their whole index.
labelled() {
    for name; do
        record "docs/adr/000$name.md" "${name#*-}"
        echo "- [ADR-000${name%-*}] ${name#*-}"
    done >docs/adr/README.md
    echo >>docs/adr/README.md
    for name; do echo "[ADR-000${name%-*}]: 000$name.md"; done >>docs/adr/README.md
}
# clash NAME OURS THEIRS [LINE]: LINE goes to the top of the topic's index.
clash() {
    repository "$1"
    mkdir -p docs/adr
    labelled 1-kiln 2-glaze 3-rack
    commit
    git checkout -q -b topic
    labelled 1-kiln 2-glaze 3-rack 4-clay
    printf '%b%s\n' "${4:-}" "$(cat docs/adr/README.md)" >"$scratch/page"
    cp "$scratch/page" docs/adr/README.md
    commit
    git checkout -q main
    labelled 1-kiln 2-glaze 3-rack 4-wheel
    commit
    git checkout -q "$2"
    if git merge "$3" >/dev/null; then fail 'git met no conflict'; fi
}
for branches in 'main topic' 'topic main'; do
    clash "labels-${branches% *}" "${branches% *}" "${branches#* }"
    expect 0 'Renamed docs/adr/0004-clay.md to docs/adr/0005-clay.md' renumber
    expect 0 'No findings'
    cp docs/adr/README.md "$scratch/settled"
    labelled 1-kiln 2-glaze 3-rack 4-wheel 5-clay
    cmp -s docs/adr/README.md "$scratch/settled" || fail "$branches: $(cat "$scratch/settled")"
done

# Outside the conflicts, that label may mean either record.
clash label-in-prose main topic 'Read [ADR-0004] first.\n\n'
expect 1 'its label is defined twice' renumber
holds docs/adr/README.md '<<<<<<< HEAD'

# What conflicts beside the entries is left, and said.
repository prose
form=table page=docs/adr/README.md
mkdir -p docs/adr
"$form" >"$page"
add 1 kiln Kiln
commit
git checkout -q -b topic
add 2 clay Clay
printf '\nAsk Ines.\n' >>"$page"
commit
git checkout -q main
add 2 wheel Wheel
printf '\nAsk Omar.\n' >>"$page"
commit
git merge topic >/dev/null && fail 'git met no conflict'
expect 1 'differ in more than their entries' renumber
holds "$page" '<<<<<<< HEAD'
holds "$page" '| [0003](0003-clay.md) | Clay |'
