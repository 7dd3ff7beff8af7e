#!/usr/bin/env bash
# Words of a human language stay in src/words, where a pattern can name them: see WORDS.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../../src"

# A list with one of these in it is no language.
not_language=(
    true false json markdown mermaid always blueprint deprecated # values of YAML, options and settings
    sidebar_position sidebar_label caption permalink navigation grand_parent modified 'adr\|number' # keys
    node_modules fixtures readme docs odr changeset lock migrations trunk dist githooks # paths
    CMakeLists asciidoc min css toml bash bzl mjs lua clj liquid jinja com md5 csv xliff # kinds of files, hosts
    strong begin admonition upcase grep enum export liquibase security adrfix # markup, and the code of programs
    matter gem orm import chart dataview head patch readfile autorefs slugify spec 'id\|name'
)
passes=$(IFS='|' && echo "${not_language[*]}")

# Each string of a file on one line, with the pieces that C would join.
strings_of() {
    sed -E "s/'\\\\?\"'//g" "$1" |
        { grep -Pzo '/\*(?s:.*?)\*/(*SKIP)(*F)|(?:"(?:\\.|[^"\\\n])*"[\s\\]*)+' || true; } |
        tr -d '\n' | tr '\0' '\n' | sed -E 's/"[ \\]*"//g'
}

faults=$(
    for file in */*.[ch]; do
        [[ $file == words/* || $file == tools/table.c ]] && continue
        strings_of "$file" | grep -P '(?<![\\&\w])[a-z]{2,}[ s?)]*\|(\(\?:|\\\\b)*[a-z]{2,}' |
            grep -vE "\b($passes)\b" | sed "s,^,$file has words outside src/words: ," || true
    done
    # A wrong name would show only once its pattern is used.
    grep -ohP '\(\?&\K\w+' ./*/*.[ch] | sort -u | while read -r name; do
        grep -qE "LIST\($name\)|\{\"$name\"," words/language.h words/lexicon.c base/pattern.c ||
            echo "no list or part is called $name"
    done
)
[[ -z $faults ]] || {
    echo "$faults"
    exit 1
}
