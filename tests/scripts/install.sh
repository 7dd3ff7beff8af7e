#!/usr/bin/env bash
# What `cmake --install` gives works from elsewhere: install.sh PROJECT BUILD CC
set -euo pipefail
project=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$2" --prefix "$scratch/prefix" >/dev/null
mapfile -t commands < <(prefix/bin/adrfix --help | sed -nE '/^Commands/,/^$/s/^  ([a-z]+) .*/\1/p')
((${#commands[@]} > 10))
for file in man/man1/adrfix.1 bash-completion/completions/adrfix zsh/site-functions/_adrfix \
    fish/vendor_completions.d/adrfix.fish; do
    for word in unsafe-fixes stdin-filename "${commands[@]}"; do
        sed 's/\\-/-/g' "prefix/share/$file" | grep -w -- "$word" >/dev/null
    done
done
cmp "$project/docs/skills/adrfix/SKILL.md" prefix/share/adrfix/skills/adrfix/SKILL.md

completed() {
    # shellcheck disable=SC2016 # the inner shell expands these
    bash -c 'source "$0"; COMP_WORDS=(adrfix "$@") COMP_CWORD=$#; _adrfix
        echo "${COMPREPLY[@]}"' prefix/share/bash-completion/completions/adrfix "$@"
}
[[ $(completed --profile b) == blueprint ]]
[[ $(completed status 7 a) == accepted ]]

cp -R "$project/golden/demo" by-command
cp -R "$project/golden/demo" by-library
prefix/bin/adrfix --write by-command
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/prefix" -name adrfix.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs adrfix)
"$3" -std=c11 -Wall -Werror "$project/tests/example.c" "${flags[@]}" -o example
./example by-library
diff -r by-command by-library
grep -q 'superseded-by: ADR-0003' by-library/docs/adr/0001-*.md
