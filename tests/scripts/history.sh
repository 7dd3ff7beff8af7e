#!/bin/bash
# git's history is read only for a finding that somebody will see.
# shellcheck disable=SC2016 # backticks are text
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

mkdir "$scratch/bin"
printf '#!/bin/sh\necho "$*" >>"%s"\nexec "%s" "$@"\n' "$scratch/calls" "$(command -v git)" \
    >"$scratch/bin/git"
chmod +x "$scratch/bin/git"

# watch STATUS TEXT ARG...: runs adrfix with a git that notes its arguments.
watch() {
    : >"$scratch/calls"
    PATH=$scratch/bin:$PATH expect "$@"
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
watch 0 'No findings' docs/adr/0002-cache.md
never "$history"
watch 0 '[broken-fragment]' docs/adr/0001-queue.md
holds "$scratch/calls" ' log '
never 0003-log
expect 0 'with 2 findings' --update-baseline
watch 0 'No new findings'
never "$history|renames"

# An entry of a file that is gone is followed only if a finding could be its own.
git mv docs/adr/0003-log.md docs/adr/0003-journal.md
commit
watch 0 'No findings' docs/adr/0002-cache.md
never "$history"
watch 0 'No new findings' docs/adr/0003-journal.md
holds "$scratch/calls" ' log '

repository links
record docs/adr/0001-queue.md Queue 'See [the notes](../notes.md) and [the old one](0009-gone.md).'
git remote add origin https://example.com/acme/shop.git
echo 'It had [this](https://example.com/acme/shop/blob/0a1b2c3/old.md).' >>docs/adr/0001-queue.md
record docs/adr/0002-cache.md Cache
record docs/adr/0003-log.md Log 'See [the cache](0002-cache.md).'
printf '%s\n' '# Decisions' '' '- [Queue](0001-queue.md)' '- [Cache](0002-cache.md)' \
    '- [Log](0003-log.md)' '- [Gone](0009-gone.md)' >docs/adr/README.md
commit
watch 0 'No findings' docs/adr/0002-cache.md
never "$history"
watch 0 '[broken-link]' docs/adr/0001-queue.md
holds "$scratch/calls" ' log '
expect 0 'with 3 findings' --update-baseline
watch 0 'No new findings'
never "$history|renames"
watch 0 'No new findings' docs/adr/0001-queue.md
never "$history|renames"
commit

# A hook on a renamed record still finds the links to it: by git if that is staged, else by name.
git mv docs/adr/0002-cache.md docs/adr/0004-store.md
watch 1 '+See [the cache](0004-store.md)' --dry-run docs/adr/0004-store.md
git mv docs/adr/0004-store.md docs/adr/0002-store.md
commit
watch 1 '+See [the cache](0002-store.md)' --dry-run docs/adr/0002-store.md

# The baseline holds one such link, and git tells where the other should lead.
expect 0 '' --update-baseline
echo 'And [again](0002-cache.md).' >>docs/adr/0003-log.md
watch 1 '+And [again](0002-store.md)' --dry-run
omits '+See'

# No rename can account for an image whose name no file has.
repository images
record docs/adr/0001-queue.md Queue '![The queue](img/queue.png)'
commit
watch 0 '[broken-link]'
never "$history|renames"

# Nor for a source file that has no Markdown around its namesake.
mkdir -p src/new
echo 'queue' >src/new/queue.c
record docs/adr/0001-queue.md Queue 'See [the code](../../src/old/queue.c).'
commit
watch 0 '[broken-link]'
never 'src/'

# One walk serves all dead links, and keeps to their folders. The other name may be anywhere.
repository places
record docs/adr/0001-queue.md Queue 'See [the guide](../../guides/start.md) and [notes](../../NOTES.md).'
record drafts/cache.md Cache 'See [the sizes](sizes.md) and [the code](../lib/old/cache.c).'
for page in guides/start.md NOTES.md drafts/sizes.md lib/old/README.md lib/old/cache.c; do
    mkdir -p "$(dirname $page)"
    echo "All about $page." >$page
done
commit
mkdir manual
git mv guides/start.md manual/first.md
git mv NOTES.md manual/remarks.md
commit
watch 1 '+See [the guide](../../manual/first.md) and [notes](../../manual/remarks.md).' --dry-run
[[ $(grep -c -- --max-count "$scratch/calls") == 1 ]] || fail "walks: $(cat "$scratch/calls")"
never '--max-count.* \*\.md'

# The holder came from another folder, and a file that is no Markdown went with its own.
git mv drafts/cache.md docs/adr/0002-cache.md
git mv lib/old lib/new
commit
watch 1 '+See [the sizes](../../drafts/sizes.md) and [the code](../../lib/new/cache.c).' --dry-run

# A chain through more folders than are walked one by one, of which one reads as a glob.
from=manual/first.md
for folder in a b '[c]' d e; do
    mkdir "$folder"
    mv "$from" "$folder/at-${#from}.md"
    from=$folder/at-${#from}.md
    commit
done
watch 1 "+See [the guide](../../$from)" --dry-run

# A branch added a record and gave it another name, so the merge shows neither step.
for folder in docs/adr .; do
    repository "branch-${#folder}"
    record $folder/0001-queue.md Queue 'See [the next](0007-cache.md).'
    record $folder/0002-log.md Log
    record $folder/0003-mail.md Mail
    commit
    git checkout -q -b topic
    record $folder/0007-cache.md Cache
    commit
    git mv $folder/0007-cache.md $folder/0004-store.md
    commit
    git checkout -q main
    git merge -q --no-ff --no-edit topic
    watch 1 '+See [the next](0004-store.md)' --dry-run
done
