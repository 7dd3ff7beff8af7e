#!/usr/bin/env bash
# What golden cases cannot hold: no repository, a shallow clone, a binary file. git.sh ADRFIX
set -euo pipefail
adrfix=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export GIT_CEILING_DIRECTORIES=$scratch

# expect STATUS TEXT ARG...
expect() {
    local status=0 output
    output=$("$adrfix" "${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] || {
        echo "adrfix ${*:3} gave $status: $output"
        exit 1
    }
}

mkdir -p full/docs/adr
printf -- '---\nstatus: Accepted\n---\n' >full/docs/adr/0001-a.md
expect 2 'needs a git repository' -C full --changed

git init -q -b main full
git -C full add -A
for message in one two; do
    git -C full -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m "$message"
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
