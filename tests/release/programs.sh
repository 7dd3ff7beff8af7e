#!/usr/bin/env bash
# Runs the program of each archive in build/release: programs.sh [EVERY]
# With a number, only every so-manyth golden case is run.
set -euo pipefail
# shellcheck source=../../src/release/common.sh
source "$(dirname "$0")/../../src/release/common.sh"
tests=$project/tests/release
every=${1:-1}
scratch=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEPATH=Z:$scratch/windows LC_ALL=C.UTF-8
# A heap at a random address now and then takes a page that wine needs, and the program cannot start.
wine=(setarch --addr-no-randomize /usr/lib/wine/wine64)
trap '[[ ! -d $scratch/windows ]] || /usr/lib/wine/wineserver -k; rm -rf "$scratch"' EXIT

# Sets `adrfix` to a script that runs these words.
launch_with() {
    adrfix=$scratch/adrfix
    printf '#!/bin/sh\nexec %s"$@"\n' "$(printf '%q ' "$@")" >"$adrfix"
    chmod +x "$adrfix"
}

prepare_wine() {
    mkdir "$scratch/windows"
    find_zig
    "$ZIG" cc -target x86_64-windows-gnu -O1 -s -Wl,--subsystem,windows "$tests/git_for_wine.c" \
        -o "$scratch/windows/git.exe"
    mkdir -p "$WINEPREFIX"
    # Else each run would start the server, and Windows' services, anew.
    /usr/lib/wine/wineserver -p
    WINEDLLOVERRIDES='mscoree,mshtml=' "${wine[@]}" wineboot --init >/dev/null 2>&1
}

# Windows allows no such characters in a name.
cases_of_target() {
    if [[ $cmake_system == Windows ]]; then
        grep -LE '^-- .*[:*?"<>|\\].* --$' "$project"/golden/*/*.txt
    else
        printf '%s\n' "$project"/golden/*/*.txt
    fi
}

# One folder of cases for each core.
share_out_cases() {
    local file count=0 cores
    cores=$(getconf _NPROCESSORS_ONLN)
    rm -rf "$scratch/cases"
    while read -r file; do
        ((count++ % every == 0)) || continue
        install -D "$file" "$scratch/cases/$((count / every % cores))/${file#"$project"/golden/}"
    done < <(cases_of_target)
}

run_cases() {
    printf '%s\0' "$scratch"/cases/* | xargs -0 -P 0 -n 1 "$project/build/tests/test_golden" "$adrfix"
}

tested=0
for target in "${all_targets[@]}"; do
    describe_target "$target"
    name=adrfix-$version-$target
    if [[ -e $out/$name.zip ]]; then
        unzip -q "$out/$name.zip" -d "$scratch"
    elif [[ -e $out/$name.tar.gz ]]; then
        tar -xf "$out/$name.tar.gz" -C "$scratch"
    else
        continue
    fi
    grep -q 'Jansson' "$scratch/$name/THIRD-PARTY-NOTICES.txt"
    converter=()
    case $target in
    linux-x86_64) launch_with "$scratch/$name/$program" ;;
    linux-arm64) launch_with qemu-aarch64 "$scratch/$name/$program" ;;
    windows-*)
        prepare_wine
        launch_with "${wine[@]}" "$scratch/$name/$program"
        converter=("${wine[@]}" winepath -w)
        ;;
    macos-*)
        file "$scratch/$name/$program" | grep -q "Mach-O 64-bit ${target#macos-} executable"
        echo "$target: linked, not run"
        continue
        ;;
    esac
    quietly "$tests/system.sh" "$adrfix" "${converter[@]}"
    quietly "$tests/killed_write.sh" "$adrfix"
    share_out_cases
    quietly run_cases
    echo "$target: passed, with $(find "$scratch/cases" -type f | wc -l) golden cases"
    tested=$((tested + 1))
done
((tested)) || fail "build/release has no program to run"
