#!/bin/bash
# Links whose fate a site or git decides.
# shellcheck disable=SC2016 # backticks and `$docsify` are text
# shellcheck source=lib.sh
. "$(dirname "$0")/lib.sh"

# site FILE TEXT FOLDER: a new repository with those settings, and ADR-0002 in that folder.
sites=0
site() {
    repository "site$((++sites))"
    mkdir -p "$(dirname "$1")"
    printf '%b\n' "$2" >"$1"
    folder=$3
    record "$folder/0002-cache.md" Cache
}
file() {
    mkdir -p "$(dirname "$1")"
    echo "$1" >"$1"
}
links() {
    record "$folder/0001-queue.md" Queue "$1"
}
live() {
    links "$1"
    expect 0 'No findings'
}
dead() {
    links "$1"
    expect 0 '[broken-link]'
}
mended() {
    dead "$1"
    expect 0 '' --write
    holds "$folder/0001-queue.md" "$2"
}
# Only an unsafe fix does that.
offered() {
    mended "$1" "$1"
    expect 0 '' --write --unsafe-fixes
    holds "$folder/0001-queue.md" "$2"
}

site tools/mkdocs.yml 'docs_dir: ../docs' docs/adr
file docs/adr/img/a.svg
live '[c](/adr/0002-cache.md) [c](/docs/adr/0002-cache.md) <img src="../img/a.svg"> [c](../0002-cache/)'
dead '![a](../img/a.svg)'
mended '[c](../0002-cache.md)' '[c](0002-cache.md)'
mended '[c](/adr/002-cache.md#a)' '[c](/adr/0002-cache.md#a)'
offered '[c](/adr/old/0002-cache.md)' '[c](/adr/0002-cache.md)'
mended '[c](/docs/adr/002-cache.md)' '[c](/docs/adr/0002-cache.md)'
offered '[c](/decisions/0002-cache.md)' '[c](/adr/0002-cache.md)'
links '[ADR-0001](/adr/0002-cache.md)'
expect 0 '[link-text]'
live '[c](0002-cache.md)'
echo '[gone](/adr/0009-gone.md) [other](/guide/0009-gone.md)' >docs/index.md
expect 0 '`/adr/0009-gone.md` does not exist'
omits /guide/
rm docs/index.md
echo 'use_directory_urls: false' >>tools/mkdocs.yml
dead '<img src="../img/a.svg">'

site website/mkdocs.yml 'site_name: Another' docs/adr
file website/docs/index.md
offered '[c](/adr/0002-cache.md)' '[c](/docs/adr/0002-cache.md)'

site docs/index.html '<script>window.$docsify = {}</script>' docs/adr
mended '[c](adr/002-cache.md)' '[c](adr/0002-cache.md)'
mended '[c](002-cache.md)' '[c](0002-cache.md)'
offered '[c](old/0002-cache.md)' '[c](adr/0002-cache.md)'
echo '<p>Plain</p>' >docs/index.html
mended '[c](adr/0002-cache.md)' '[c](0002-cache.md)'

site docs/docusaurus.config.ts "docs: {path: '../docs'}" docs/adr
live '[c](adr/0002-cache.md) [c](/adr/0002-cache.md)'
mended '[c](old/0002-cache.md)' '[c](0002-cache.md)'

site config/_default/config.toml 'contentDir = "docs"' docs/adr
file docs/adr/a.png
file static/img/b.png
live '![a](../a.png) ![b](../../img/b.png) [c](/adr/0002-cache.md)'
dead '![a](../b.png)'

site config.rb 'activate :directory_indexes' source/adr
file source/images/a.png
live '![a](../../images/a.png)'
echo 'activate :sprockets' >config.rb
dead '![a](../../images/a.png)'

site docs/_config.yml 'title: Ferry' docs/adr
mended '[c](/adr/002-cache.md)' '[c](/adr/0002-cache.md)'

site book.toml '[book]\nsrc = "docs"' docs/adr
file docs/README.md
live '[top](../index.md)'

# On a forge, `/` is the repository's top, though a package has settings of its own.
site shop/.adrfix.yml '{}' shop/docs/adr
cd shop
folder=docs/adr
live '[c](/shop/docs/adr/0002-cache.md) [rare entity](0002-a&nbsp;b.md)'
mended '[c](/shop/docs/adr/002-cache.md)' '[c](/shop/docs/adr/0002-cache.md)'

# git's rename shows the base, too.
site mkdocs.yml 'site_name: Ferry' docs/adr
links '[c](/adr/0002-cache.md)'
commit
git mv docs/adr docs/decisions
expect 0 '' --write
holds docs/decisions/0001-queue.md '[c](/decisions/0002-cache.md)'

# What is tracked outside a sparse checkout is there. What was deleted is not.
site README.md Ferry docs/adr
record billing/adr/0002-cache.md Cache
file src/q.c
file docs/gone.txt
links '[c](../../billing/adr/0002-cache.md) [code](../../src/q.c)'
commit
git sparse-checkout set docs
expect 0 'No findings'
dead '[code](../../src/other.c)'
rm docs/gone.txt
dead '[gone](../gone.txt)'

site README.md Ferry docs/adr
git update-index --add --cacheinfo "160000,$(git hash-object README.md),engine"
live '[c](../../engine/adr/0002-cache.md)'
dead '[c](../../engine-room/adr/0002-cache.md)'

# The folder that .adr-dir names is left empty, or is gone though the settings know better.
site .adr-dir doc/adr doc/adr
expect 0 'No findings'
omits .adr-dir
commit
mkdir -p docs/adr
git mv doc/adr/0002-cache.md docs/adr
expect 0 'Checked 1 record'
omits .adr-dir
rmdir doc/adr
echo 'collections: [docs/adr]' >.adrfix.yml
expect 0 '.adr-dir names, is gone'

# A URL names a record only where a remote says that it is this repository's.
repository urls
mkdir -p docs/adr
url=https://git.example.com/acme/shop/blob/main/docs/adr/001-cache.md
printf '# Cache\n\n- Status: accepted\n' >docs/adr/001-cache.md
printf '# Queue\n\n- Status: accepted\n- Supersedes: [the cache](%s)\n' $url >docs/adr/002-queue.md
expect 0 'No findings'
git remote add origin git@git.example.com:me/shop.git
expect 0 'No findings'
git remote add upstream ssh://git@git.example.com:22/Acme/shop
"$adrfix" --write --unsafe-fixes >/dev/null 2>&1 || true
holds docs/adr/001-cache.md 'uperseded by'
holds docs/adr/002-queue.md "$url"
expect 0 'No findings'
git remote remove upstream
expect 0 'No findings'
git remote set-url origin https://git.example.com/acme/billing
output=$("$adrfix" 2>&1 || true)
[[ $output == *'[missing-back-reference]'* ]] || fail "a foreign URL named a record: $output"
expect 1 'it is in a URL' renumber --dry-run docs/adr/001-cache.md 7
git remote set-url origin https://git.example.com/acme/shop
echo "${url/main/v1.0}" >notes.txt
expect 1 'notes.txt:1: ' renumber docs/adr/001-cache.md 7
holds docs/adr/002-queue.md "${url/001/007}"
holds notes.txt "${url/main/v1.0}"
