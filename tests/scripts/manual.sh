#!/usr/bin/env bash
# Each command in the manual's `console` blocks prints what the page shows. With UPDATE=1 in the
# environment, the pages get what it does print.
project=$(realpath "$(dirname "$0")/../..")
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

mkdir bin
ln -s "$adrfix" bin/adrfix
export PATH=$scratch/bin:$PATH LC_ALL=C SOURCE_DATE_EPOCH=1735732800 # 2025-01-01

# Prints the page on stdin, with each command's output in place of the one that it has.
replay() {
    local line is_console=
    while IFS= read -r line; do
        [[ $line != '```' ]] || is_console=
        if [[ -z $is_console ]]; then
            printf '%s\n' "$line"
        elif [[ $line == '$ '* ]]; then
            printf '%s\n' "$line"
            { bash -c "${line#$ }" </dev/null 2>&1 || true; } | sed 's/ $//'
        fi
        [[ $line != '```console' ]] || is_console=1
    done
}

mapfile -t pages < <(grep -l '^```console$' "$project/README.md" "$project"/docs/*.md)
((${#pages[@]} > 5)) || fail "the pages were not found"
stale=
for page in "${pages[@]}"; do
    name=$(basename "$page" .md)
    "$project/tests/manual/example.sh" "$name" "$name"
    (cd "$name" && replay) <"$page" >"$name.md"
    [[ -z ${UPDATE-} ]] || cp "$name.md" "$page"
    diff -u "$page" "$name.md" || stale+=" $name.md"
done
[[ -z $stale ]] || fail "stale:$stale; if the new output is right, run UPDATE=1 $0 $adrfix"
