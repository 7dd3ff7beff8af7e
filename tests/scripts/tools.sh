#!/bin/bash
# How far a migration goes under each tool, and under each script that reads the records.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

count=0
# migrate FILE TEXT: migrates one record in a repository that has that file.
migrate() {
    repository "$((++count))"
    mkdir -p docs/adr "$(dirname "$1")"
    printf '# Kiln\n\n- Status: Accepted\n- Date: 2024-01-01\n\n## Context\n' >docs/adr/0001-kiln.md
    printf '%b\n' "$2" >"$1"
    output=$("$adrfix" --migrate --write 2>&1) || true
    has_keys=$(grep -c '^status:' docs/adr/0001-kiln.md || true)
    has_body=$(grep -c '^- Status:' docs/adr/0001-kiln.md || true)
}

moves() {
    migrate "$@"
    [[ $has_keys$has_body == 10 ]] || fail "$1 held the fields back: $output"
}

copies() {
    migrate "$@"
    [[ $has_keys$has_body == 11 && $output == *"$1"* ]] || fail "no copy for $1: $output"
}

leaves() {
    migrate "$@"
    [[ $has_keys$has_body == 01 && $output == *"$1"* ]] || fail "migrated under $1: $output"
    expect 0 "Migrated 1 record" --migrate --ignore-readers --write
}

copies docs/eleventy.config.js 'export default { dir: { input: "." } };'
copies docs/.vuepress/config.ts ''
copies zensical.toml '[project]'
copies docs/docfx.json '{}'
copies .gitbook.yaml 'root: ./docs/'
copies _quarto.yml 'project:'
copies docs/docs.json '{"navigation": {}}'
moves docs/docs.json '{"files": []}'
copies .github/workflows/pages.yml 'steps:\n  - uses: actions/jekyll-build-pages@v1'
moves .github/workflows/pages.yml 'steps:\n  - uses: actions/checkout@v4'

leaves book.toml '[book]\nsrc = "docs"'
copies book.toml '[book]\nsrc = "docs"\n[preprocessor.frontmatter]'
leaves docs/index.html "<script>window.\$docsify = {}</script>"
copies docs/index.html "<script src=front-matter.min.js>window.\$docsify = {}</script>"
leaves adrs.toml 'adr_dir = "docs/adr"'
leaves .adr-dir '\xef\xbb\xbfdocs/adr\r'
leaves docs/c4/workspace.dsl '!adrs ../moved-since'

# shellcheck disable=SC2016 # These are the texts of scripts.
{
    leaves check.sh 'for f in docs/adr/0*.md; do title=$(head -1 "$f"); done'
    leaves check.sh 'for f in docs/adr/0*.md; do\n  cat $f | head -n 1\ndone'
    leaves new-adr.sh 'sed "1s/NNNN/$1/" docs/adr/template.md'
    leaves adrs.py 'title = path.read_text().splitlines()[0]'
    leaves adrs.js 'const title = text.split("\\n")[0];'
    moves check.sh 'ls docs/adr/0*.md | head -1 | tr a b'
    moves check.sh 'ls docs/adr/0*.md | sed -n 1p'
    moves adrs.py 'if lines[0] == "---":\n    pass'
    moves other.sh 'head -1 VERSION'
    moves check.sh 'ls docs/adr/0*.md; sed -n 1,4p scan.log'
}

# What a sparse checkout leaves out may read the records.
repository sparse
mkdir -p docs/adr site
printf -- '---\nstatus: Accepted\n---\n\n# A\n' >docs/adr/0001-a.md
printf '# B\n\n- Status: Accepted\n' >docs/adr/0002-b.md
echo 'docs_dir: ../docs' >site/mkdocs.yml
commit
git sparse-checkout set docs
"$adrfix" --write || true
output=$("$adrfix" --migrate --write 2>&1) || true
[[ $output == *"site/mkdocs.yml is outside the sparse checkout"* ]] || fail "no note: $output"
git diff --exit-code || fail "a sparse checkout was changed"

repository linked
mkdir -p docs/adr shared
printf '# Kiln\n\n- Status: Accepted\n' >docs/adr/0001-kiln.md
printf '# Title\n\n- Status: Proposed\n' >shared/form.md
ln -s ../../shared/form.md docs/adr/template.md
expect 0 "docs/adr/template.md is left as it is, because it is a symbolic link" --migrate --write
holds shared/form.md "- Status: Proposed"
