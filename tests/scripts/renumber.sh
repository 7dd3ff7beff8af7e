#!/usr/bin/env bash
# Renumbering with real histories, links and binary files: renumber.sh ADRFIX
set -euo pipefail
adrfix=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export GIT_CEILING_DIRECTORIES=$scratch GIT_CONFIG_NOSYSTEM=1 HOME=$scratch XDG_CONFIG_HOME=$scratch
git config --global user.name test
git config --global user.email test@example.com
trap 'echo "failed at line $LINENO"' ERR

# expect STATUS TEXT ARG...
expect() {
    local status=0 output
    output=$("$adrfix" "${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] || {
        echo "line ${BASH_LINENO[0]}: adrfix ${*:3} gave $status: $output"
        exit 1
    }
}

commit() {
    git add -A
    git commit -q -m "$1"
}

# decide NUMBER NAME DATE: commits a record, and code that cites it.
decide() {
    printf -- '---\nstatus: accepted\ndate: %s\n---\n\n# %s\n' "$3" "$2" >"docs/adr/$1-$2.md"
    echo "/* ADR-$1 */" >"$2.c"
    commit "$2"
}

# Each case starts in a new clone, on the branch that holds 0002-cache.md.
clone() {
    cd "$scratch"
    rm -rf work
    git clone -q -b cache "$@" "file://$scratch/origin" work
    cd work
}

mkdir -p origin/docs/adr
cd origin
git init -q -b main
decide 0001 start 2024-01-01
git checkout -q -b cache
decide 0002 cache 2024-02-01
git checkout -q main
decide 0002 queue 2024-03-01
decide 0003 log 2024-04-01

# Before the merge, the base branch's numbers count.
clone
expect 0 'warning: the base branch has since given the number 0002 to 0002-queue.md' --changed
expect 2 '0003-log.md on the base branch' renumber docs/adr/0002-cache.md 3
expect 2 'no commit' renumber docs/adr/0002-cache.md --base nowhere
expect 1 'to docs/adr/0003-cache.md' renumber docs/adr/0002-cache.md 3 --base origin/main~ --dry-run
expect 1 '0003-log.md on another branch' renumber docs/adr/0002-cache.md --base origin/main~ --dry-run
expect 0 'to docs/adr/0004-cache.md' renumber docs/adr/0002-cache.md
grep -q ADR-0004 cache.c
expect 0 'No findings' --changed

# After a merge, committed or not, the branch's record moves although its date is the earlier.
for options in --commit --no-commit; do
    clone
    git merge -q --no-edit "$options" origin/main >/dev/null 2>&1
    expect 1 'adrfix renumber'
    expect 0 'to docs/adr/0004-cache.md' renumber
    [[ $(cat cache.c queue.c) == $'/* ADR-0004 */\n/* ADR-0002 */' ]]
done

# With both on main, the later arrival moves. A line written since could mean either.
clone
git checkout -q main
git merge -q --no-edit cache
git update-ref -d refs/remotes/origin/main
echo '/* ADR-0002 */' >>queue.c
commit both
expect 1 'queue.c:2:' renumber
[[ $(cat cache.c queue.c) == $'/* ADR-0004 */\n/* ADR-0002 */\n/* ADR-0002 */' ]]

# After the first few files, blame starts at a file's last change, unless the text has changed since.
clone
for file in a1 a2 a3 a4 a5 a6 a7 a8 a9 edited merged moved undone; do
    printf '/* ADR-0002 */\nint %s;\n' "$file" >"$file.c"
done
commit more
git mv moved.c moved-on.c
git commit -q -m moved
git merge -q --no-commit origin/main >/dev/null 2>&1
echo '/* ADR-0002 */' >>merged.c
commit merge
echo 'int other;' >undone.c
commit undo
git checkout -q HEAD~ -- undone.c
commit redo
printf '/* Or ADR-0002 */\n/* ADR-0002 */\nint edited;\n' >edited.c
expect 1 'undone.c:1:' renumber
[[ $(grep -ho 'ADR-000.' a9.c edited.c merged.c moved-on.c queue.c undone.c | cut -c8 | xargs) == \
    '4 2 4 4 2 4 2 2' ]]

# A rebase rewrites the commit that would have told.
clone
git rebase -q origin/main
expect 1 'cache.c:1:' renumber
[[ -f docs/adr/0004-cache.md && $(cat cache.c) == '/* ADR-0002 */' ]]

# A shallow clone knows the base branch's files, but not who wrote its oldest lines.
clone --depth 1 --no-single-branch
git checkout -q origin/main -- docs/adr/0002-queue.md
commit twin
expect 1 'cache.c:1:' renumber
[[ -f docs/adr/0004-cache.md ]]
clone --depth 1
expect 0 'to docs/adr/0003-cache.md' renumber docs/adr/0002-cache.md

# What is not plain text in the root keeps its bytes.
clone
printf '0002-cache.md\0' >data.bin
printf '\x89PNG\0 0002-cache.md' >docs/adr/0002-cache.png
printf 'caf\xe9 0002-cache.md\r\n' >latin.txt
printf '\xff\xfe\n\0A\0D\0R\0-\0002\0' >wide.txt
echo 0002-cache.md >../outside.txt
ln -s ../outside.txt outside.txt
ln -s docs/adr/0002-cache.md current.md
printf '#!/bin/sh\n# ADR-0002\n' >run.sh
chmod +x run.sh
commit files
expect 1 'wide.txt:2:' renumber docs/adr/0002-cache.md --dry-run
expect 1 'current.md: point this symbolic link to docs/adr/0004-cache.md' renumber docs/adr/0002-cache.md
git diff --quiet -- data.bin wide.txt outside.txt current.md
git show HEAD:docs/adr/0002-cache.png | cmp - docs/adr/0004-cache.png
printf 'caf\xe9 0004-cache.md\r\n' | cmp - latin.txt
[[ $(cat ../outside.txt) == 0002-cache.md && -x run.sh && $(cat run.sh) == *ADR-0004 ]]

clone
ln -s ../../cache.c docs/adr/0007-link.md
expect 2 'symbolic link' renumber docs/adr/0007-link.md
echo '# 8. Mine' >docs/adr/0008-mine.md
echo 0008-mine.md >.gitignore
expect 2 'ignored by git' renumber docs/adr/0008-mine.md
expect 2 'no such file' renumber docs/adr/0009-none.md

# Findings that were set aside stay so.
clone
sed -i.old 's/accepted/maybe ADR-0002/' docs/adr/0002-cache.md
rm docs/adr/*.old
expect 0 '' --update-baseline
expect 0 'Mended .adrfix-baseline.json' renumber docs/adr/0002-cache.md
expect 0 ''
expect 1 '0004-cache.md:2' --no-baseline

# A folder that is gone.
clone
git mv docs/adr docs/log
echo docs/adr >.adr-dir
expect 0 $'.adr-dir names, is gone; there are records in `docs/log`'
echo 'collections: [docs/adr]' >.adrfix.yml
commit moved
expect 2 $'`docs/adr` is no folder'
