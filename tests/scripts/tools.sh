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
