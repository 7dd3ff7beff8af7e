#!/usr/bin/env bash
# Shows what two builds do differently on real repositories, and writes nothing in them:
# compare.sh OLD NEW DIR...
set -euo pipefail
old=$1 new=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SOURCE_DATE_EPOCH=1735689600
runs=0 differing=0

# capture PROGRAM ARG...: the two streams apart, since their order is not fixed.
capture() {
    local status=0
    "$1" -C "$folder" "${@:2}" 2>"$scratch/messages" </dev/null || status=$?
    cat "$scratch/messages"
    echo "exit $status"
}

# run NAME ARG...
run() {
    [[ $1 =~ ^(${ONLY:-.*})$ ]] || return 0
    runs=$((runs + 1))
    capture "$old" "${@:2}" >"$scratch/old"
    capture "$new" "${@:2}" >"$scratch/new"
    cmp -s "$scratch/old" "$scratch/new" && return 0
    differing=$((differing + 1))
    echo "=== $folder: adrfix ${*:2}"
    # Most of what is compared is a diff itself, so the sides get marks of their own.
    diff --text --unified=2 "$scratch/old" "$scratch/new" |
        sed '1,2d; s/^@@.*/.../; s/^ /    /; s/^-/old /; s/^+/new /' || true
}

compare_commands() {
    local records
    mapfile -t records < <("$old" -C "$folder" list --format json 2>/dev/null |
        sed -n 's/^      "path": "\(.*\)",$/\1/p')
    run new new --dry-run "Compare two builds"
    ((${#records[@]} > 1)) || return 0
    # The first record is often about keeping records, and unlike the rest.
    local older=${records[(${#records[@]} - 1) / 2]} latest=${records[-1]}
    run status status --dry-run "$older" deprecated
    run status status --dry-run "$latest" accepted
    run supersede supersede --dry-run "$older" "$latest"
    run renumber renumber --dry-run "$older"
    run renumber renumber --dry-run
}

for folder in "$@"; do
    [[ -d $folder ]] || continue
    run check --quiet
    run diff --quiet --dry-run
    run unsafe --quiet --dry-run --unsafe-fixes
    run migrate --dry-run --migrate
    run list list --format json
    compare_commands
done
echo "$differing of $runs runs differ."
((differing == 0))
