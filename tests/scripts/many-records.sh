#!/usr/bin/env bash
# What takes too many records for a golden case. many-records.sh ADRFIX
set -euo pipefail
adrfix=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO"' ERR
cd "$scratch"

# record FOLDER NUMBER FIELDS TITLE
record() {
    local file
    printf -v file '%s/adr/%04d-r.md' "$1" "$2"
    printf -- '---\nstatus: accepted\n%b\n---\n# %s\n' "$3" "$4" >"$file"
}
mkdir -p {agreeing,undated,edges,text}/adr

# A conflict is found behind any number of records that agree.
for ((i = 1; i <= 40; i++)); do
    record agreeing "$i" 'domain: testing' "Use Jest and Vitest for part $i"
done
record agreeing 41 'domain: testing' 'Use Jest'
record agreeing 42 'domain: testing' 'Use Vitest'
[[ $("$adrfix" -C agreeing) == *'"Use Vitest" conflicts with ADR-0041'* ]]

# An undated record does not hide one that scores higher.
record undated 1 'domain: testing' 'Use Jest'
record undated 2 'domain: testing\ndate: 2020-01-01' 'Use Jest'
record undated 3 'domain: testing\ndate: 2024-01-01' 'Use Vitest'
[[ $("$adrfix" -C undated) == *'conflicts with ADR-0002'* ]]

note_of_graph() {
    { "$adrfix" -C "$1" graph >/dev/null; } 2>&1
}

record edges 1 '' T
for ((i = 2; i <= 501; i++)); do
    record edges "$i" 'extends: ADR-0001' T
done
[[ -z $(note_of_graph edges) ]]
record edges 502 'extends: ADR-0001' T
[[ $(note_of_graph edges) == *'has 501 edges'* ]]

# Characters count, not bytes.
printf -v title 'é%.0s' {1..200}
for ((i = 1; i <= 250; i++)); do
    record text "$i" '' "$title"
    ((i != 150)) || [[ -z $(note_of_graph text) ]]
done
[[ $(note_of_graph text) == *'at most 50000'* ]]
