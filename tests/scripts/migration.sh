#!/bin/bash
# What follows a migration: the next check, and the next record.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

old_collection() {
    repository "$1"
    mkdir -p docs/adr
    printf '# [short title]\n\n* Status: [proposed | "accepted" # once agreed]\n* Date: [YYYY-MM-DD]\n\n## Context\n' \
        >docs/adr/template.md
    printf '# Cache\n\n* Status: Implemented\n* Date: 2024-01-05\n\n## Context\n\nText.\n' >docs/adr/0001-cache.md
}

old_collection plain
expect 0 "Migrated 1 record" --migrate --write
expect 0 0002-queue.md new Queue
holds docs/adr/0002-queue.md "status: proposed"
if grep -E 'Status|YYYY|agreed' docs/adr/0002-queue.md; then fail "the new record has the old form"; fi
expect 0 "No findings" --migrate

old_collection site
echo "site_name: Shop" >mkdocs.yml
expect 0 "MkDocs publishes" --migrate --write
expect 0 0002-queue.md new Queue
holds docs/adr/0002-queue.md "status: proposed"
holds docs/adr/0002-queue.md "* Status: "
expect 0 "No findings"
omits --migrate
expect 0 "Migrated 2 records" --migrate --ignore-readers --write
if grep -r 'Status' docs/adr; then fail "a status is left in the body"; fi

# No command gives a record its first frontmatter under a tool that cannot read it.
repository tool
record docs/adr/0001-a.md A
record docs/adr/0002-b.md B
printf '# C\n\n## Context\n' >docs/adr/0003-c.md
echo docs/adr >.adr-dir
for command in "status 3 accepted" "supersede 3 2" "supersede 1 3" "new D"; do
    read -ra words <<<"$command"
    "$adrfix" "${words[@]}" || true
    [[ $(head -n 1 docs/adr/0003-c.md) == "# C" ]] || fail "\`$command\` gave it frontmatter"
done
