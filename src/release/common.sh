# shellcheck shell=bash disable=SC2034
# What the release's scripts and their tests share: folders, names, targets and tools.

packaging=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
project=$(dirname "$(dirname "$packaging")")
work=$project/build-release
out=$project/build/release
node_tools=$work/node/node_modules
version=$(sed -n 's/^project(adrfix VERSION \([0-9.]*\) .*/\1/p' "$project/CMakeLists.txt")

# What the wheels and the npm packages are called, and who publishes the extension.
package=${ADRFIX_PACKAGE:-adrfix}
publisher=${ADRFIX_PUBLISHER:-adrfix}

libraries=(jansson libfyaml md4c pcre2 utf8proc)
all_targets=(linux-x86_64 linux-arm64 windows-x86_64 macos-arm64 macos-x86_64)

fail() {
    echo "$*" >&2
    exit 2
}

# Shows a command's output only if it fails. No `||` is near it, which would turn `set -e` off.
quietly() {
    local log status
    log=$(mktemp)
    set +e
    (
        set -e
        "$@"
    ) >"$log" 2>&1 </dev/null
    status=$?
    set -e
    ((status == 0)) || cat "$log" >&2
    rm "$log"
    return "$status"
}

# Sets zig_target, cmake_system, program, node_platform and wheel_platforms. A static program runs
# with any C library, so a Linux wheel is both manylinux and musllinux.
describe_target() {
    local row
    case $1 in
    linux-x86_64) row='x86_64-linux-musl Linux adrfix linux-x64 manylinux_2_17_x86_64.musllinux_1_1_x86_64' ;;
    linux-arm64) row='aarch64-linux-musl Linux adrfix linux-arm64 manylinux_2_17_aarch64.musllinux_1_1_aarch64' ;;
    windows-x86_64) row='x86_64-windows-gnu Windows adrfix.exe win32-x64 win_amd64' ;;
    macos-arm64) row='aarch64-macos.11.0 Darwin adrfix darwin-arm64 macosx_11_0_arm64' ;;
    macos-x86_64) row='x86_64-macos.11.0 Darwin adrfix darwin-x64 macosx_11_0_x86_64' ;;
    *) fail "\`$1\` is no target; choose among ${all_targets[*]}" ;;
    esac
    read -r zig_target cmake_system program node_platform wheel_platforms <<<"$row"
}

# install_from_conda NAME VERSION: for what Debian lacks. The program is then $work/NAME/bin/NAME.
install_from_conda() {
    [[ ! -x $work/$1/bin/$1 ]] || return 0
    command -v micromamba >/dev/null || fail "please install micromamba, which brings $1 $2"
    echo "installing $1 $2 in $work" >&2
    quietly micromamba create --yes --prefix "$work/$1" --override-channels --channel conda-forge "$1=$2"
}

# $ZIG may name a zig 0.13 that is there already.
find_zig() {
    [[ -n ${ZIG:-} ]] || install_from_conda zig 0.13.0
    export ZIG=${ZIG:-$work/zig/bin/zig} ZIG_GLOBAL_CACHE_DIR=$work/zig-cache ZIG_LOCAL_CACHE_DIR=$work/zig-cache
}

# Those of vscode/package.json: the packer, the linter, the type checker and the browser's driver.
install_node_tools() {
    cmp -s "$packaging/vscode/package-lock.json" "$work/node/installed" && return
    mkdir -p "$work/node"
    cp "$packaging"/vscode/package*.json "$work/node"
    quietly npm ci --prefix "$work/node" --ignore-scripts
    cp "$work/node/package-lock.json" "$work/node/installed"
}
