#!/bin/bash
# `renumber` passes over nothing in silence, wherever a file lies and however it is saved.
# shellcheck disable=SC2016
. "$(dirname "$0")/lib.sh"

records() {
    record "$1/0001-a.md" A
    record "$1/0002-b.md" B
}

repository sparse
records docs/adr
mkdir svc
printf 'int a;\n\n// docs/adr/0002-b.md\nint b = 2;\n' >svc/x.c
commit records
git config uploadpack.allowFilter true
git sparse-checkout set docs
expect 1 'svc/x.c:3: `docs/adr/0002-b.md`' renumber docs/adr/0002-b.md 7
omits svc/x.c:4
expect 0 Renamed renumber docs/adr/0001-a.md 8

git clone -q --filter=blob:none --sparse "file://$scratch/sparse" "$scratch/partial"
cd "$scratch/partial"
git sparse-checkout set docs
expect 1 'this clone lacks files outside the sparse checkout' renumber docs/adr/0002-b.md 7
git rev-list --objects --missing=print HEAD | grep '^?' >/dev/null || fail "it fetched"

# A record outside the checkout has the number too, so the ID is in doubt.
repository namesake
records docs/adr
records svc/docs/adr
echo 'See ADR-0002.' >README.md
commit records
git sparse-checkout set docs
expect 1 'another record has that number too' renumber docs/adr/0002-b.md 7
holds README.md ADR-0002

repository parent
records docs/adr
(cd docs/adr && git init -q && commit part)
printf '[B](docs/adr/0002-b.md)\n\nSee ADR-0002.\n' >README.md
commit records 2>/dev/null
expect 1 'README.md:1: `docs/adr/0002-b.md`' renumber docs/adr/0002-b.md 7
[[ $output == *README.md:3* ]] || fail "the ID in the parent is not listed: $output"
holds README.md 0002-b.md

# A submodule's bare IDs are its own.
repository child
records docs/adr
mkdir site
printf '[B](../docs/adr/0002-b.md)\n\nSee ADR-0002.\n' >site/page.md
(cd site && git init -q && commit part)
commit records 2>/dev/null
expect 1 site/page.md:1: renumber docs/adr/0002-b.md 7
omits site/page.md:3

repository packages
records app/docs/adr
touch app/.adrfix.yml
echo '[B](app/docs/adr/0002-b.md)' >README.md
expect 1 'README.md:1: `app/docs/adr/0002-b.md`' renumber app/docs/adr/0002-b.md 7

# An ID from before the number was used again means the record that is gone.
repository reused
records docs/adr
echo '// See ADR-0002.' >old.c
commit records
git rm -q docs/adr/0002-b.md
commit
printf '# Glaze the pots\n\nStatus: accepted\n' >docs/adr/0002-glaze.md
echo '// See ADR-0002.' >new.c
commit
expect 0 Renamed rename 2 'Glaze the cups'
git reset -q --hard && git clean -qf
expect 1 'old.c:1: `ADR-0002`' renumber docs/adr/0002-glaze.md 7
holds old.c ADR-0002
holds new.c ADR-0007

# A record that was only renamed keeps its citations.
repository renamed
records docs/adr
echo '// See ADR-0002.' >old.c
commit records
git mv docs/adr/0002-b.md docs/adr/0002-bee.md
commit
expect 0 Renamed rename 2 Hive
expect 0 Renamed renumber docs/adr/0002-hive.md 7
holds old.c ADR-0007

repository encodings
records docs/adr
for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32; do
    printf 'Grüße\nSee ADR-0002.\n' | iconv -f UTF-8 -t $encoding >$encoding.txt
done
{ yes '# filler' || true; } | head -n 2000000 >large.py
echo '# See ADR-0002.' >>large.py
printf 'Gr\xFC\xDFe: ADR-0002.\n' >latin-1.txt
printf '\0\0\1 See ADR-0002.\n' >binary.dat
expect 1 large.py:2000001: renumber docs/adr/0002-b.md 7
for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32; do
    [[ $output == *$encoding.txt:2:* ]] || fail "$encoding was passed over: $output"
done
omits binary.dat
holds latin-1.txt ADR-0007

repository closed
records docs/adr
mkdir src out
echo out/ >.gitignore
chmod 0 src out
# Permissions hold for root only once it gives up its privileges.
plainly=()
[[ $(id -u) != 0 ]] || plainly=(setpriv --bounding-set=-all --inh-caps=-all)
output=$("${plainly[@]}" "$adrfix" renumber docs/adr/0002-b.md 7) || true
chmod 700 src out
[[ $output == *'src: it cannot be read'* ]] || fail "a closed folder was passed over: $output"
omits out:
