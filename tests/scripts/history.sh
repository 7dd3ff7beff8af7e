#!/bin/bash
# git's history is read only for a finding that somebody will see.
# shellcheck disable=SC2016 # backticks are text
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

mkdir "$scratch/bin"
printf '#!/bin/sh\necho "$*" >>"%s"\nexec "%s" "$@"\n' "$scratch/calls" "$(command -v git)" \
    >"$scratch/bin/git"
chmod +x "$scratch/bin/git"

# watch TEXT ARG...: runs adrfix with a git that notes its arguments.
watch() {
    : >"$scratch/calls"
    PATH=$scratch/bin:$PATH expect 0 "$@"
    holds "$scratch/calls" ls-files
}
never() {
    ! grep -E -- "$1" "$scratch/calls" || fail "git was asked that, for: $output"
}
history=' (log|rev-list|diff-tree|blame) '

repository fragments
record docs/adr/0001-queue.md Queue 'See [the costs](#costs).'
record docs/adr/0002-cache.md Cache
record docs/adr/0003-log.md Log 'See [the size](#size).'
commit
watch 'No findings' docs/adr/0002-cache.md
never "$history"
watch '[broken-fragment]' docs/adr/0001-queue.md
holds "$scratch/calls" ' log '
never 0003-log
expect 0 'with 2 findings' --update-baseline
watch 'No new findings'
never "$history|renames"

# An entry of a file that is gone is followed only if a finding could be its own.
git mv docs/adr/0003-log.md docs/adr/0003-journal.md
commit
watch 'No findings' docs/adr/0002-cache.md
never "$history"
watch 'No new findings' docs/adr/0003-journal.md
holds "$scratch/calls" ' log '
