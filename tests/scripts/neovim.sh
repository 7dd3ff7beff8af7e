#!/usr/bin/env bash
# A real editor gets a finding, and applies a fix to two files: neovim.sh PROJECT ADRFIX
set -euo pipefail
command -v nvim >/dev/null || {
    echo "Neovim is not installed; ./dev test installs it"
    exit 77
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/bin" "$work/my records/docs/adr"
ln -s "$2" "$work/bin/adrfix"
cd "$work/my records"
echo 'profile: forward' >.adrfix.yml
relations='depends-on: []\nimplements: []\n'
printf -- '---\r\ntitle: 𐐀\r\nstatus: superseded\r\n---\r\n# A\r\n' >docs/adr/0001-é.md
printf -- '---\nstatus: accepted\nsupersedes: []\n%b---\n# B\n' "$relations" >docs/adr/0002-b.md

# The settings are the manual's own: its first Lua block, or its second for an older Neovim.
block=1
nvim --version | grep -qE '^NVIM v0\.([0-9]|10)\.' && block=2
awk -v wanted=$block '/^```/ { inside = /lua/ && ++n == wanted; next } inside' \
    "$1/docs/editor.md" >"$work/init.lua"

PATH=$work/bin:$PATH HOME=$work XDG_CONFIG_HOME=$work XDG_STATE_HOME=$work XDG_CACHE_HOME=$work \
    XDG_DATA_HOME=$work SCRIPT=$1/tests/server/neovim.lua \
    nvim --headless -n -i NONE -u "$work/init.lua" -c 'lua dofile(vim.env.SCRIPT)' -c cquit </dev/null

cmp docs/adr/0001-é.md <(printf -- '---\r\ntitle: 𐐀\r\nstatus: superseded\r\n---\r\n# A\r\n')
cmp docs/adr/0002-b.md \
    <(printf -- '---\nstatus: accepted\nsupersedes: [ADR-0001]\n%b---\n# B\n' "$relations")
