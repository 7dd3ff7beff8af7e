#!/usr/bin/env bash
# What released programs stored still opens, and means the same: see tests/stored/README.md.
stored=$(realpath "$(dirname "$0")/../stored")
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# start_from FOLDER...: goes on in a new folder with the files of these.
start_from() {
    cd "$(mktemp -d -p "$scratch")"
    for folder; do
        cp -R "$stored/$folder/." .
    done
}

same_as() {
    diff -r "$stored/$1" . || fail "the tree is not $1"
}

for settings in "$stored"/settings/*/*.yml; do
    start_from settings/records
    cp "$settings" .adrfix.yml
    { "$adrfix" --quiet 2>&1 || true; } |
        sed -E 's/^[^ ]*\/([^/:]+:[0-9]+):[0-9]+: ([a-z]+): .* \[(.*)\]$/\1 \2 \3/' |
        diff "${settings%.yml}.findings" - || fail "$settings means something else now"
done

for profile in madr forward; do
    start_from baseline-1/records "baseline-1/$profile"
    rules=$(grep -o '"rule": "[a-z-]*' .adrfix-baseline.json | cut -d'"' -f4 | sort -u)
    expect 1 '' --migrate --no-baseline
    for rule in $rules; do
        [[ $output == *"[$rule]"* ]] || fail "$profile: the records no longer show $rule"
    done
    expect 0 '' --migrate --max-warnings 0 --select "$(paste -sd, <<<"$rules")"
done

# A copied journal is not sealed, so it may only replace records.
for moment in staged half-done all-taken; do
    start_from "journal-2/repair-$moment"
    expect 0 'recovered from an interrupted write' --write
    same_as journal-2/repair-after
done

# No copy keeps a seal's inode and change time, so this gives the journal the ID that it would have
# got here: their FNV-1a hash.
seal() {
    local text old id file hash=$((0xcbf29ce484222325)) changed
    changed=$(stat -c %.9Z .adrfix-journal.seal)
    text="$(stat -c %i .adrfix-journal.seal) ${changed%[.,]*} $((10#${changed#*[.,]}))"
    for byte in $(printf %s "$text" | od -An -v -tu1); do
        hash=$(((hash ^ byte) * 0x100000001b3))
    done
    id=$(printf %016x "$hash")
    old=$(sed -n 's/^id //p' .adrfix-journal)
    sed -i "s/^id .*/id $id/" .adrfix-journal
    for file in .adrfix-"$old"-* docs/adr/.adrfix-"$old"-*; do
        mv "$file" "${file/$old/$id}"
    done
}

for moment in half-done all-taken; do
    start_from "journal-2/renumber-$moment"
    expect 2 'would take a journal that you wrote' --write
    same_as "journal-2/renumber-$moment"
    seal
    expect 0 'recovered from an interrupted write' --write --select self-reference
    same_as journal-2/renumber-after
done
