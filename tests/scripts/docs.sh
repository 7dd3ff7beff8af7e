#!/usr/bin/env bash
# The docs say what the program does: docs.sh PROJECT ADRFIX
# shellcheck disable=SC2016 # the backticks are Markdown
set -euo pipefail
cd "$1"
adrfix=$2

"$adrfix" rules --format markdown | diff docs/rules.md - || {
    echo "docs/rules.md is stale; run ./dev format"
    exit 1
}

mentions() {
    sed 's/\\-/-/g' "$1" | grep -F -- "$2" >/dev/null || {
        echo "$1 does not mention $2"
        exit 1
    }
}

anchors() {
    sed -nE 's/^#+ //p; s/.*<a id="([^"]+)".*/\1/p' "$1" | tr -cd 'A-Za-z0-9 \n-' | tr 'A-Z ' 'a-z-'
}

mapfile -t options < <("$adrfix" --help | grep -oE -- '--[A-Za-z-]+' | sort -u)
mapfile -t settings < <(grep -oE '^ +\{"[a-z-]+", \.' src/config/config_file.c | cut -d'"' -f2)
((${#options[@]} > 10 && ${#settings[@]} > 10))
for option in "${options[@]}"; do
    mentions docs/usage.md "$option"
done
for setting in "${settings[@]}"; do
    mentions docs/settings.md "\`$setting\`"
    mentions docs/adrfix.1.in "$setting"
done

# Each link between the pages leads to a file, and to a heading or an anchor in it.
for page in README.md docs/*.md docs/adr/*.md; do
    while IFS='#' read -r path fragment; do
        target=$(dirname "$page")/${path:-$(basename "$page")}
        [[ -e $target && -z $fragment ]] || grep -qxF -- "$fragment" <(anchors "$target") || {
            echo "$page has a dead link to $path#$fragment"
            exit 1
        }
    done < <(sed '/^```/,/^```/d; s/`[^`]*`//g' "$page" | grep -oE '\]\([^):]+\)' | tr -d ']()')
done

# Two screens of 80 columns.
"$adrfix" --help | awk 'length > 80 || NR > 72 { print "--help is too large at: " $0; exit 1 }'

# The README's first diff is the demo's.
diff <(sed -n '/^```diff/,/^```$/{/^```$/q; /^```/!p}' README.md | sed 's/ $//') \
    <("$adrfix" --dry-run --quiet golden/demo 2>/dev/null | sed 's/ $//')
