#!/usr/bin/env bash
# adrfix never fetches, no hook's variable changes a result, and the hook installs nothing.
project=$(realpath "$(dirname "$0")/../..")
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

repository origin
git config uploadpack.allowFilter true
record docs/adr/0001-queue.md Queue 'See [notes](../notes.md) and [the plan](../plan.md).'
record docs/adr/0002-cache.md Cache
echo text >docs/notes.md
seq 50 >docs/plan.md
commit
git mv docs/notes.md docs/handbook.md
commit
git mv docs/plan.md docs/roadmap.md
echo 51 >>docs/roadmap.md
commit
git checkout -qb topic
git mv docs/roadmap.md docs/goals.md
echo 52 >>docs/goals.md
echo More. >>docs/adr/0002-cache.md
commit
git checkout -q main
record docs/adr/0003-logs.md Logs
commit
git checkout -q topic

results() {
    "$adrfix" --dry-run --unsafe-fixes 2>&1 || true
    "$adrfix" new Tracing --dry-run 2>&1 || true
    "$adrfix" review 2>&1 || true
}
plain=$(results)
[[ $plain == *handbook.md* && $plain == *0004-tracing.md* ]] || fail "$plain"
for variable in GIT_{LITERAL,GLOB,NOGLOB,ICASE}_PATHSPECS=1 GIT_DIFF_OPTS=--unified=9 \
    "GIT_CONFIG_PARAMETERS='log.showroot=maybe'" GIT_INDEX_FILE=nowhere; do
    [[ $(export "${variable?}" && results) == "$plain" ]] || fail "$variable changes the result"
done

git checkout -q main
git clone -q --filter=blob:none --branch topic "file://$scratch/origin" "$scratch/partial"
cd "$scratch/partial"
objects=$(find .git/objects -type f | sort)
echo Again. >>docs/adr/0002-cache.md
export GIT_TRACE=$scratch/trace
expect 1 '+See [notes](../handbook.md)' --dry-run
expect 0 'Checked 1 of 2' --changed
expect 1 0004-tracing.md new Tracing --dry-run
expect 1 0009-cache.md renumber docs/adr/0002-cache.md 9 --dry-run
expect 2 'adrfix never fetches' review
unset GIT_TRACE
! grep upload-pack "$scratch/trace" || fail "adrfix fetched"
[[ $(find .git/objects -type f | sort) == "$objects" ]] || fail "adrfix wrote to .git"
git diff origin/main... >/dev/null
expect 0 '## Covered' review

# A machine that lacks a library, and has apt and sudo.
mkdir "$scratch/bin"
printf '#!/bin/sh\nexit 1\n' >"$scratch/bin/pkg-config"
printf '#!/bin/sh\ntouch "%s"\n' "$scratch/installed" | tee "$scratch/bin/sudo" >"$scratch/bin/apt-get"
chmod +x "$scratch"/bin/*
sed -n 's/^  entry: //p' "$project/.pre-commit-hooks.yaml" | while read -ra entry; do
    status=0
    output=$(PATH=$scratch/bin:$PATH "$project/${entry[0]}" "${entry[@]:1}" 2>&1) || status=$?
    [[ $status == 2 && $output == *libmd4c-dev* ]] || fail "the hook gave $status: $output"
    [[ ! -e $scratch/installed ]] || fail "the hook ran a package manager"
done
