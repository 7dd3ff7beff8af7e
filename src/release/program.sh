#!/usr/bin/env bash
# Builds the program for one target, with its libraries inside it: program.sh TARGET
# It ends up as build-release/TARGET/build/adrfix, or adrfix.exe.
set -euo pipefail
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"
describe_target "$1"
own=$work/$1

# The mirror and the key are this machine's own, so it must be Debian 12.
fetch_sources() {
    local apt=$work/apt options
    mkdir -p "$apt/lists/partial" "$apt/sources"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' \
        'Release: bookworm' | sort -u >"$apt/sources.list"
    [[ -s $apt/sources.list ]] || fail "the libraries' sources are Debian 12's; run this there, after \`apt-get update\`"
    options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/sources"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
    apt-get "${options[@]}" update
    (cd "$apt" && apt-get "${options[@]}" source --tar-only --download-only "${libraries[@]}")
}

unpack_sources() {
    local library
    (cd "$work/apt" && sha256sum --quiet --check "$packaging/libraries/sources.sha256")
    for library in "${libraries[@]}"; do
        mkdir -p "$work/unpacking/$library"
        tar -xf "$work/apt/$library"_*.orig.tar.gz --strip-components=1 -C "$work/unpacking/$library"
    done
    mv "$work/unpacking" "$work/sources"
}

write_tool() {
    local name=$1
    shift
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "$ZIG" "$@")" >"$TOOLS/$name"
    chmod +x "$TOOLS/$name"
}

# configure SOURCE FOLDER [OPTION]...
configure() {
    cmake -S "$1" -B "$own/$2" --toolchain "$packaging/zig.cmake" -DCMAKE_BUILD_TYPE=Release \
        "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG -g0" -DCMAKE_INSTALL_PREFIX="$own/prefix" "${@:3}"
}

find_zig
if [[ ! -d $work/sources ]]; then
    fetch_sources
    unpack_sources
fi

export TOOLS=$own/tools TARGET_SYSTEM=$cmake_system PKG_CONFIG_LIBDIR=$own/prefix/lib/pkgconfig
export PKG_CONFIG_PATH=''
if [[ ! -d $TOOLS ]]; then
    mkdir -p "$TOOLS"
    write_tool cc cc -target "$zig_target"
    for tool in ar ranlib rc; do
        write_tool $tool $tool
    done
fi

jobs=$(getconf _NPROCESSORS_ONLN)
configure "$packaging/libraries" libraries -DSOURCES="$work/sources"
cmake --build "$own/libraries" --parallel "$jobs" --target install
configure "$project" build -DBUILD_TESTING=OFF -DADRFIX_WERROR="${ADRFIX_WERROR:-OFF}" -DCMAKE_SKIP_RPATH=ON
cmake --build "$own/build" --parallel "$jobs" --target adrfix
