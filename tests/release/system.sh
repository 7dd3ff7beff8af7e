#!/usr/bin/env bash
# What differs between systems: system.sh ADRFIX [CONVERTER]...
# The converter, such as `cygpath -w`, writes a path as the program's own system does.
# shellcheck source=../scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"
converter=("${@:2}")

native() {
    if ((${#converter[@]})); then "${converter[@]}" "$1" | tr -d '\r'; else echo "$1"; fi
}

start() {
    repository "$1"
    echo 'profile: madr' >.adrfix.yml
    record docs/adr/0001-kilns.md Kilns
    record docs/adr/0002-glaze.md Glaze 'See [the kilns](0001-kilns.md).'
}

# supersede FILE: it replaces the first record, which does not know yet.
supersede() {
    printf -- '---\nstatus: accepted\nsupersedes: ADR-0001\n---\n\n# Gas\n' >"$1"
}

paths_in_any_script_and_form() {
    start 'печь 窯 & co'
    supersede docs/adr/0003-газ-燃料.md
    local top
    top=$(native "$PWD")
    expect 1 'docs/adr/0001-kilns.md:' "$(native "$PWD/docs/adr/0003-газ-燃料.md")"
    expect 1 '--- a/docs/adr/0001-kilns.md' -C "$top" --dry-run
    [[ $output != *$'\r'* ]] || fail "the diff is not git's: $output"
    expect 0 '' -C "$top" --config "$(native "$PWD/.adrfix.yml")" --write --unsafe-fixes
    holds docs/adr/0001-kilns.md 'status: superseded'
    expect 0 'docs/adr/0009-газ-燃料.md' renumber "$(native "$PWD/docs/adr/0003-газ-燃料.md")" 9
    expect 0 '' new 'Глазурь "α" \ β'
    holds docs/adr/0010-*.md 'Глазурь "α"'
}

git_is_asked() {
    start changes
    commit
    git checkout -q -b topic
    supersede docs/adr/0003-gas.md
    echo '[gone](0007-gone.md)' >docs/adr/ignored.md
    echo ignored.md >.gitignore
    expect 1 superseded-status --changed
    omits 0007-gone
    expect 2 'no-such-ref' --base "no-such-ref \"quoted\" \\"
}

names_that_differ_in_case() {
    start case
    record docs/adr/0003-clay.md Clay 'See [the glaze](0002-Glaze.md).'
    expect 1 '+See [the glaze](0002-glaze.md).' --dry-run
    record docs/adr/0004-Wheel.md Wheel
    record docs/adr/0003-clay.md Clay 'See [the wheel](0004-Wheel.md).'
    expect 0 '' rename 4
    [[ $(echo docs/adr/0004*) == docs/adr/0004-wheel.md ]] || fail "the name is $(echo docs/adr/0004*)"
    holds docs/adr/0003-clay.md '(0004-wheel.md)'
    [[ -z $(find . -name '.adrfix-*') ]] || fail "the write left files behind"
}

message() {
    printf 'Content-Length: %d\r\n\r\n%s' "$(printf %s "$1" | wc -c)" "$1"
}

# VS Code writes a drive as `c%3A`.
the_editor_is_understood() {
    start editor
    local folder uri
    folder=$(native "$PWD" | tr '\134' /)
    [[ $folder == /* ]] || folder=/$(tr '[:upper:]' '[:lower:]' <<<"${folder:0:1}")%3A${folder:2}
    uri=file://$folder/docs/adr
    output=$({
        message '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
        message '{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"'"$uri"'/0002-glaze.md","languageId":"markdown","version":1,"text":"[kilns](0001-kilns.md)"}}}'
        message '{"jsonrpc":"2.0","id":2,"method":"textDocument/definition","params":{"textDocument":{"uri":"'"$uri"'/0002-glaze.md"},"position":{"line":0,"character":12}}}'
        message '{"jsonrpc":"2.0","id":3,"method":"shutdown"}'
    } | "$adrfix" server)
    [[ $output == *"\"$uri/0001-kilns.md\""* ]] || fail "the server said: $output"
}

paths_in_any_script_and_form
git_is_asked
names_that_differ_in_case
the_editor_is_understood
