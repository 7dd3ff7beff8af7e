#!/usr/bin/env bash
# Builds every file of a release into build/release: release.sh [TARGET]...
# `./dev release` runs it, once the plain build has made the man page and the completions.
set -euo pipefail
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"
generated=$project/build/generated
summary='Repairs and migrates Architecture Decision Records'
targets=("${@:-${all_targets[@]}}")

# stage NAME: an empty folder for one package, in which the caller goes on.
stage() {
    rm -rf "$work/stage"
    mkdir -p "$work/stage/$1"
    cd "$work/stage/$1"
}

# notice TITLE: a heading, and the text on stdin.
notice() {
    printf '%s\n%s\n\n' "$1" "${1//?/=}"
    cat
    echo
}

write_notices() {
    local sources=$work/sources zig_files
    zig_files=$("$ZIG" env | sed -n 's/.*"lib_dir": "\(.*\)",/\1/p')
    notice Jansson <"$sources/jansson/LICENSE"
    notice libfyaml <"$sources/libfyaml/LICENSE"
    sed '/^\*\//q' "$sources/libfyaml/src/xxhash/xxhash.c" | notice 'xxHash, in libfyaml'
    notice md4c <"$sources/md4c/LICENSE.md"
    notice PCRE2 <"$sources/pcre2/LICENCE"
    notice utf8proc <"$sources/utf8proc/LICENSE.md"
    case $cmake_system in
    Linux) notice musl <"$zig_files/libc/musl/COPYRIGHT" ;;
    Windows) notice mingw-w64 <"$zig_files/libc/mingw/COPYING" ;;
    esac
}

# add_program FOLDER_OF_PROGRAM FOLDER_OF_NOTICES
add_program() {
    install -D "$work/$target/build/$program" "$1/$program"
    mkdir -p "$2"
    write_notices >"$2/THIRD-PARTY-NOTICES.txt"
}

pack_archive() {
    local name=adrfix-$version-$target
    stage "$name"
    add_program . .
    install -Dm644 "$generated/adrfix.schema.json" "$project/docs/skills/adrfix/SKILL.md" -t .
    if [[ $cmake_system == Windows ]]; then
        cd .. && zip -qrX "$out/$name.zip" "$name"
    else
        install -Dm644 "$generated/adrfix.1" -t man
        install -Dm644 "$generated/adrfix" completions/adrfix.bash
        install -Dm644 "$generated/_adrfix" "$generated/adrfix.fish" -t completions
        tar -C .. --sort=name --owner=0 --group=0 --numeric-owner -czf "$out/$name.tar.gz" "$name"
    fi
}

# Prints the RECORD of a wheel: each file's path, hash and size.
list_wheel() {
    local file digest
    find . -type f -printf '%P\n' | sort | while read -r file; do
        digest=$(sha256sum "$file" | cut -c1-64 | tr a-f A-F | basenc -d --base16 | basenc --base64url)
        echo "$file,sha256=${digest%=},$(wc -c <"$file")"
    done
}

# pip puts whatever is in `scripts` on the PATH, so the wheel holds no Python.
pack_wheel() {
    local name=${package//[-.]/_}-$version platform record
    stage wheel
    add_program "$name.data/scripts" "$name.dist-info/licenses"
    printf '%s\n' 'Metadata-Version: 2.1' "Name: $package" "Version: $version" "Summary: $summary" \
        >"$name.dist-info/METADATA"
    {
        printf '%s\n' 'Wheel-Version: 1.0' 'Generator: adrfix' 'Root-Is-Purelib: false'
        for platform in ${wheel_platforms//./ }; do
            echo "Tag: py3-none-$platform"
        done
    } >"$name.dist-info/WHEEL"
    record=$(list_wheel)
    printf '%s\n' "$record" "$name.dist-info/RECORD,," >"$name.dist-info/RECORD"
    zip -qrXD "$out/$name-py3-none-$wheel_platforms.whl" "$name.data" "$name.dist-info"
}

# pack_for_npm NAME JSON: adds those members to the manifest.
pack_for_npm() {
    jq -n --arg name "$1" --arg version "$version" --arg description "$summary" --argjson more "$2" \
        '{$name, $version, $description} + $more' >package.json
    npm pack --silent --pack-destination "$out"
}

# It has its own `bin`, so that the one file is a whole install.
pack_npm_program() {
    stage npm
    add_program bin .
    pack_for_npm "$package-$node_platform" "{\"os\": [\"${node_platform%-*}\"], \"cpu\": [\"${node_platform#*-}\"],
        \"bin\": {\"adrfix\": \"bin/$program\"}, \"preferUnplugged\": true}"
}

# npm installs the one optional dependency that fits the machine.
pack_npm_launcher() {
    local each programs='{}'
    for each in "${all_targets[@]}"; do
        describe_target "$each"
        programs=$(jq ". + {\"$package-$node_platform\": \"$version\"}" <<<"$programs")
    done
    stage npm
    install -D "$packaging/npm/adrfix.js" bin/adrfix.js
    pack_for_npm "$package" "{\"bin\": {\"adrfix\": \"bin/adrfix.js\"}, \"optionalDependencies\": $programs}"
}

pack_extension() {
    stage extension
    cp "$packaging"/vscode/* "$generated/adrfix.schema.json" .
    npm ci --silent --omit=dev --ignore-scripts
    jq --arg version "$version" --arg publisher "$publisher" '. + {$version, $publisher}' \
        "$packaging/vscode/package.json" >package.json
    rm package-lock.json
    add_program bin .
    "$node_tools/.bin/vsce" package --target "$node_platform" --allow-missing-repository \
        --skip-license --out "$out/adrfix-$version-$target.vsix"
}

for target in "${targets[@]}"; do
    describe_target "$target"
done
find_zig
install_node_tools
rm -rf "$out"
mkdir -p "$out"
for target in "${targets[@]}"; do
    echo "release: building $target" >&2
    describe_target "$target"
    quietly "$packaging/program.sh" "$target"
    for package_kind in archive wheel npm_program extension; do
        quietly "pack_$package_kind"
    done
done
quietly pack_npm_launcher
cd "$out"
cp "$generated/adrfix.schema.json" .
sums=$(sha256sum -- *)
echo "$sums" >SHA256SUMS
ls
