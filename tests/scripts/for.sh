#!/usr/bin/env bash
# The ways to name a PATH to `for`, and files as people save them.
# shellcheck source=lib.sh disable=SC2016 # the backticks are Markdown
source "$(dirname "$0")/lib.sh"

repository shop
git remote add origin https://example.com/acme/shop.git
record docs/adr/0001-store.md 'Keep state in one store' 'It lives in `src/store/`.'
record docs/adr/0002-retry.md 'Retry twice'
record docs/adr/0003-log.md 'Log as JSON' \
    'See https://example.com/acme/shop/blob/main/src/log.c#L3 and https://example.com/x/y/blob/main/src/net.c.'
mkdir -p src/store src/pay
echo '// Twice, as ADR-0002 says.' >src/pay/retry.js
touch src/store/cart.js src/log.c src/net.c
commit

expect 0 'ADR-0001' for src/store/cart.js
omits ADR-0002
expect 0 'ADR-0001' for "$PWD/src/store/not/there/yet.js"
expect 0 'ADR-0001' for ./src/pay/../store/
expect 0 'ADR-0003' for src/log.c
expect 0 'src/net.c: no decision governs it' for src/net.c
expect 0 'src/storefront.js: no decision governs it' for src/storefront.js
expect 0 'src: 3 decisions in force' for src
expect 0 'lies outside the repository' for "$scratch/elsewhere/a.js"
expect 2 'a PATH is empty' for ''
expect 2 'the form is `adrfix for PATH...`' for
ln -s shop "$scratch/link"
expect 0 'ADR-0001' for "$scratch/link/src/store/new.js"

# Paths count from the current directory, both ways.
cd src/pay
expect 0 '../../docs/adr/0002-retry.md is cited at retry.js:1' for retry.js
expect 0 '../../docs/adr/0001-store.md:10 mentions ../store' for ../store/cart.js
expect 0 '  retry.js:1' show 2
cd "$scratch"
expect 0 'ADR-0001' for shop/src/store/cart.js
cd shop

# A folder with settings of its own has its own records.
record tools/docs/adr/0001-go.md 'Write tools in Go' 'They are in `cmd/`.'
echo 'collections: [docs/adr]' >tools/.adrfix.yml
expect 0 'Write tools in Go' for tools/cmd/main.go src/store/cart.js
[[ $output == *'Write tools in Go'*'Keep state in one store'* ]] || fail "$output"
rm -r tools

# Binary and vendored files cite nothing.
printf '\0 ADR-0002 says so\n' >src/a.bin
mkdir vendor
cp src/pay/retry.js vendor
expect 0 '' for src/a.bin vendor/retry.js
omits ADR-0002

expect 0 'ADR-0002' for src/store src/pay/retry.js
clean=$output
for file in docs/adr/*.md src/pay/retry.js; do
    printf '\xEF\xBB\xBF%s' "$(sed 's/$/\r/' "$file")" >"$file.new"
    mv "$file.new" "$file"
done
expect 0 "$clean" for src/store src/pay/retry.js
