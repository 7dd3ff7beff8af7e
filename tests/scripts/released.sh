#!/usr/bin/env bash
# Gives tests/released/program.c its record: released.sh PROGRAM
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/adr"
printf -- '---\nstatus: Approved\ndate: 2024/1/2\n---\n' >"$scratch/adr/0001-a.md"
"$1" "$scratch"
grep -q 'status: accepted' "$scratch/adr/0001-a.md"
