#!/usr/bin/env bash
# The docs say what the program does: docs.sh PROJECT ADRFIX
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

# Two screens of 80 columns.
"$adrfix" --help | awk 'length > 80 || NR > 72 { print "--help is too large at: " $0; exit 1 }'

# The README's diff is the demo's.
# shellcheck disable=SC2016 # the backticks are Markdown
diff <(sed -n '/^```diff/,/^```$/{/^```/!p}' README.md | sed 's/ $//') \
    <("$adrfix" --dry-run --quiet golden/demo 2>/dev/null | sed 's/ $//')
