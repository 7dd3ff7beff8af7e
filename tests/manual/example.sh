#!/usr/bin/env bash
# example.sh PAGE FOLDER: makes the repository in which the commands of docs/PAGE.md run.
# shellcheck disable=SC2016 # the backticks are Markdown
set -euo pipefail
[[ $# == 2 ]] || {
    echo "Usage: $0 PAGE FOLDER, as in: $0 everyday /tmp/shop" >&2
    exit 2
}
mkdir "$2"
cd "$2"
git init -q -b main
git config user.name Ines
git config user.email ines@example.com

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# record FILE TITLE STATUS DATE CONTEXT DECISION
record() {
    put "$1" "# $2" '' "* Status: $3" "* Date: $4" '' '## Context' '' "$5" '' '## Decision' '' "$6"
}

# listed FILE TITLE STATUS DATE CONTEXT DECISION: a record in docs/adr, with its row in the index.
listed() {
    record "docs/adr/$1" "${@:2}"
    echo "| [${1%%-*}]($1) | $2 | ${3%% *} |" >>docs/adr/README.md
}

# edit FILE SED-SCRIPT
edit() {
    put "$1" "$(sed "$2" "$1")"
}

commit() {
    git add -A
    git commit -q -m "$1"
}

put docs/adr/README.md '# Decisions' '' '| ADR | Title | Status |' '|---|---|---|'
listed 0001-use-mysql.md 'Use MySQL' 'superseded by [ADR-0003](0003-use-postgresql.md)' 2023-02-01 \
    'The shop needs a database.' 'We keep all orders in MySQL.'
listed 0002-use-rabbitmq.md 'Use RabbitMQ' accepted 2023-06-12 \
    'Checkout must not wait for mail.' 'The workers in `src/queue/` take their jobs from RabbitMQ.'
listed 0003-use-postgresql.md 'Use PostgreSQL' accepted 2024-03-05 \
    'Orders need JSON columns.' 'We keep all orders in PostgreSQL.'
put src/db.js '// One pool for all orders (ADR-0001).'
put src/queue/worker.js '// Takes one job at a time.'

case $1 in
adopting)
    edit docs/adr/0002-use-rabbitmq.md 's/mail\./[the database](001-use-mysql.md)./'
    edit docs/adr/0003-use-postgresql.md 's/JSON columns/[JSON columns](benchmark.md)/'
    edit docs/adr/README.md '/0002/s/accepted/proposed/'
    ;;
renumber)
    commit 'Start the shop'
    git checkout -q -b cache
    listed 0004-cache-prices.md 'Cache prices' accepted 2024-09-02 \
        'Prices are read often.' 'We cache prices for a minute.'
    put src/prices.js '// Prices may be a minute old (ADR-0004).'
    commit 'Cache prices'
    git checkout -q main
    listed 0004-sign-webhooks.md 'Sign webhooks' accepted 2024-09-03 \
        'Anyone can call a webhook.' 'We sign each webhook.'
    commit 'Sign webhooks'
    git checkout -q cache
    exit
    ;;
monorepo)
    record packages/api/docs/adr/0001-use-rest.md 'Use REST' accepted 2024-04-02 \
        'Partners call us.' 'The API is REST.'
    record packages/web/docs/adr/0001-use-vue.md 'Use Vue' accepted 2024-04-09 \
        'The shop needs pages.' 'The pages are written in Vue.'
    ;;
sites)
    put docs/index.md '# Shop' '' 'Read [why we queue](/adr/0002-use-rabbitmq.md#decision).'
    put mkdocs.yml 'site_name: Shop' 'nav:' '  - Home: index.md' '  - Decisions:' \
        '      - Use MySQL: adr/0001-use-mysql.md' \
        '      - Use RabbitMQ: adr/0002-use-rabbitmq.md' \
        '      - Use PostgreSQL: adr/0003-use-postgresql.md'
    ;;
esac
commit 'Start the shop'
