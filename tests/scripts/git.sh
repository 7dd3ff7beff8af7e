#!/usr/bin/env bash
# What golden cases cannot hold: clones, hooks, submodules, refusals, a binary file. git.sh ADRFIX
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

mkdir -p full/docs/adr
printf -- '---\nstatus: Accepted\n---\n' >full/docs/adr/0001-a.md
expect 2 'needs a git repository' -C full --changed

git init -q -b main full
git -C full add -A
for message in one two; do
    git -C full commit -q --allow-empty -m "$message"
done
expect 0 'Checked 0 of 1' -C full --changed
expect 2 'no commit' -C full --base nowhere
expect 2 'no commit' -C full --base=--output=planted
[[ ! -e full/planted ]]

git clone -q --depth 1 "file://$scratch/full" shallow
expect 2 'fetch-depth: 0' -C shallow --changed

echo >>full/docs/adr/0001-a.md
expect 1 'adr/0001-a.md:2:9: error' -C full/docs --changed
expect 1 'file=docs/adr/0001-a.md' -C full/docs --changed --format github
expect 1 '--- a/docs/adr/0001-a.md' -C full/docs --changed --dry-run

printf 'ADR-0099\0' >full/logo.png
git -C full add logo.png
# shellcheck disable=SC2016 # the backticks are Markdown
expect 1 $'## Warnings\n\nNone.\n\n## Covered\n\nNone.\n\n## Unlinked\n\n- `logo.png`' -C full review

# A record that --changed has to mend gets its own fixes in the same run, and so on down the chain.
git init -q -b main chain
for number in 1 2 3; do
    record "chain/docs/adr/000$number-a.md" "A$number"
done
sed -i 's/^date: .*/date: 2024\/1\/5/' chain/docs/adr/*
sed -i 's/^status: .*/&\nsupersedes: ADR-0001/' chain/docs/adr/0002-a.md
echo 'profile: madr' >chain/.adrfix.yml
(cd chain && commit)
record chain/docs/adr/0004-a.md A4
sed -i 's/^status: .*/&\nsupersedes: ADR-0002/' chain/docs/adr/0004-a.md
expect 1 'Checked 1 of 4' -C chain --changed
omits 2024/1/5
expect 0 'Checked 3 of 4' -C chain --changed --write --unsafe-fixes
holds chain/docs/adr/0001-a.md 'date: 2024-01-05'
holds chain/docs/adr/0003-a.md 'date: 2024/1/5'
expect 0 '' -C chain --changed --dry-run --unsafe-fixes

# add_record REPOSITORY FILE: commits one with an error.
add_record() {
    mkdir -p "$(dirname "$1/$2")"
    printf -- '---\nstatus: Superceded\n---\n# %s\n' "$2" >"$1/$2"
    git -C "$1" add "$2"
    git -C "$1" commit -q -m record
}

# A program inherits an ignored SIGCHLD.
printf '#!/usr/bin/env bash\ntrap "" CHLD\nexec %q "$@"\n' "$adrfix" >ignoring
chmod +x ignoring
adrfix=./ignoring expect 2 'no commit' -C full --base nowhere
adrfix=./ignoring expect 1 'Checked 1 record' -C full --changed

PATH=$scratch expect 2 'cannot run git' -C full --changed
GIT_TEST_ASSUME_DIFFERENT_OWNER=1 expect 2 'git refuses to read' -C full --changed
GIT_TEST_ASSUME_DIFFERENT_OWNER=1 expect 2 'safe.directory' -C full --changed

# Other people's records are no changes, whichever copy of the main branch is stale.
git init -q -b main team
add_record team docs/adr/0001-a.md
git clone -q team mine
add_record team docs/adr/0002-theirs.md
git -C mine fetch -q
git -C mine checkout -q -b work origin/main
add_record mine docs/adr/0003-mine.md
expect 1 'Checked 1 of 3' -C mine --changed
git -C mine remote rename origin elsewhere
expect 1 'Checked 1 of 3' -C mine --changed
git -C mine remote rename elsewhere origin
git -C mine branch -q -f main work
expect 0 'Checked 0 of 3' -C mine --changed

git -C team checkout -q -b develop
add_record team docs/adr/0004-theirs.md
git clone -q team flow
git -C flow checkout -q -b work
add_record flow docs/adr/0005-mine.md
expect 1 'Checked 1 of 4' -C flow --changed

# A collection in a submodule, beside a library that has decisions of its own.
git init -q -b main records
add_record records 0001-a.md
git init -q -b main super
git -C super commit -q --allow-empty -m start
git -C super checkout -q -b work
git -C super submodule -q add ../records docs/adr
git -C super submodule -q add ../team library
expect 1 'Checked 1 record' -C super --changed
git -C super commit -q -m submodules
git -C super branch -q -f main
expect 0 'Checked 0 of 1' -C super --changed
cp records/0001-a.md super/docs/adr/0002-new.md
expect 1 'docs/adr/0002-new.md:2:9: error' -C super --changed
add_record super/docs/adr 0002-new.md
git -C super commit -q -a -m bump
git -C super config submodule.docs/adr.ignore all
adrfix=./ignoring expect 1 'Checked 1 of 2' -C super --changed
# shellcheck disable=SC2016 # the backticks are Markdown
expect 1 $'## Unlinked\n\n- `docs/adr`' -C super review
add_record super/docs/adr 0003-later.md
git -C super update-index docs/adr
git -C super -c submodule.docs/adr.ignore=none commit -q -m bump
git -C super branch -q -f main
git -C super/docs/adr checkout -q HEAD~
expect 0 'Checked 0 of 2' -C super --changed

# Hooks, which git gives variables that name the repository.
git init -q -b main mono
add_record mono pkg/docs/adr/0001-a.md
add_record mono pkg/docs/adr/0002-b.md
echo 'profile: madr' >mono/pkg/.adrfix.yml
git -C mono add -A
git -C mono commit -q -m settings
git -C mono worktree add -q ../linked -b work
mkdir -p mono/.git/hooks
printf '#!/usr/bin/env bash\n%q -C pkg --changed\n' "$adrfix" >mono/.git/hooks/pre-commit
chmod +x mono/.git/hooks/pre-commit
for tree in linked mono; do
    adrfix=git expect 0 'Checked 0 of 2' -C "$tree" commit --allow-empty -m nothing
    echo >>"$tree/pkg/docs/adr/0002-b.md"
    adrfix=git expect 1 'Checked 1 of 2' -C "$tree" commit -a -m change
done

# A work tree that only the variables tie to its repository.
mv mono/.git apart.git
GIT_DIR=apart.git GIT_WORK_TREE=mono expect 1 'Checked 1 of 2' -C mono/pkg --changed
