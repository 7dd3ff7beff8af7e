# shellcheck shell=bash
# Sourced by a test script whose one argument is the program. It goes on in an empty folder, with a
# git that knows nothing of the user's.
set -euo pipefail
adrfix=$(realpath "$1")
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export GIT_CEILING_DIRECTORIES=$scratch GIT_CONFIG_NOSYSTEM=1 HOME=$scratch XDG_CONFIG_HOME=$scratch
git config --global user.name test
git config --global user.email test@example.com
git config --global protocol.file.allow always

fail() {
    echo "$*"
    exit 1
}

# expect STATUS TEXT ARG...: runs adrfix, and leaves all that it printed in $output.
expect() {
    local status=0
    output=$("$adrfix" "${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] || fail "adrfix ${*:3} gave $status: $output"
}

# omits TEXT: the last run did not print it.
omits() {
    [[ $output != *"$1"* ]] || fail "adrfix printed \`$1\`: $output"
}

# holds FILE TEXT
holds() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \`$2\`: $(cat "$1")"
}

# repository NAME: makes one, and goes on in it.
repository() {
    git init -q -b main "$scratch/$1"
    cd "$scratch/$1"
}

commit() {
    git add -A
    git commit -q -m change
}

# record FILE TITLE [PROSE]: an accepted one, with frontmatter.
record() {
    mkdir -p "$(dirname "$1")"
    printf -- '---\nstatus: accepted\ndate: 2024-01-05\n---\n\n# %s\n\n## Context\n\n%s\n' \
        "$2" "${3:-Why we chose $2.}" >"$1"
}
