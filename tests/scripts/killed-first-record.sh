#!/usr/bin/env bash
# Wherever the first `new` is killed, --write ends it, though there may be no record yet.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
strace -o /dev/null true || exit 77 # A container may forbid tracing.
export ASAN_OPTIONS=detect_leaks=0  # It cannot run under a tracer.

for call in mkdir fsync renameat2 unlink; do
    repository "$call"
    strace -o /dev/null -e "inject=/^$call:signal=KILL:when=1" "$adrfix" new First &&
        fail "it survived $call"
    expect 0 'recovered from an interrupted write' --write
    [[ -z $(find . -name '.adrfix-*') ]] || fail "a kill in $call left $(find . -name '.adrfix-*')"
done
