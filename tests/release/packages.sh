#!/usr/bin/env bash
# Installs the wheels and npm packages of build/release as the manual says, with no network and, for
# pre-commit, no compiler.
set -euo pipefail
# shellcheck source=../../src/release/common.sh
source "$(dirname "$0")/../../src/release/common.sh"
# shellcheck source=../scripts/lib.sh
source "$project/tests/scripts/lib.sh" "$work/linux-x86_64/build/adrfix"
export PIP_NO_INDEX=1 npm_config_offline=true
describe_target linux-x86_64
tarball=$out/$package-$node_platform-$version.tgz

(cd "$out" && sha256sum --quiet --check SHA256SUMS)

NODE_PATH=$node_tools node "$project/tests/release/schema.js" "$out/adrfix.schema.json" \
    "$project/.adrfix.yml" "$project"/tests/stored/settings/*/*.yml

says_version() {
    [[ $("$@" --version) == "adrfix $version" ]] || fail "$* is not adrfix $version"
}

/usr/bin/python3 -m venv python
python/bin/pip install --quiet --find-links "$out" "$package"
says_version python/bin/adrfix
python/bin/pip uninstall --quiet --yes "$package"
[[ ! -e python/bin/adrfix ]]
for file in "$out"/*.whl; do # Unpacking checks each hash of the RECORD.
    /usr/bin/python3 -m wheel unpack --dest unpacked "$file"
done

npm install --silent --global --prefix alone "$tarball"
says_version alone/bin/adrfix
npm install --silent --prefix launched "$out/$package-$version.tgz" "$tarball"
launcher=launched/node_modules/$package/bin/adrfix.js
says_version node "$launcher"
status=0
node "$launcher" --no-such-option 2>/dev/null || status=$?
((status == 2))

mkdir home tools
for tool in sh bash env rm which git node npm; do
    ln -s "$(command -v $tool)" tools
done
ln -s /usr/bin/pre-commit /usr/bin/python3 tools

# pre-commit would download a node of its own, if this one lay below the home folder.
run_hook() {
    HOME=$scratch/home PATH=$scratch/tools pre-commit run --all-files
}

# The hooks are the manual's own, with a release's address filled in.
for language in python node; do
    repository "$language-hook"
    echo 'profile: madr' >.adrfix.yml
    record docs/adr/0001-kilns.md Kilns
    sed -i s/accepted/Accepted/ docs/adr/0001-kilns.md
    awk -v wanted="language: $language" '/^```/ { if (index(block, wanted)) printf "%s", block; block = ""; next }
        { block = block $0 "\n" }' "$project/docs/ci.md" |
        sed "s|RELEASE/|file://$out/|; s|VERSION|$version|g" >.pre-commit-config.yaml
    git add -A
    output=$(run_hook 2>&1) && fail "the hook changed nothing"
    [[ $output == *'files were modified'* ]] || fail "$output"
    holds docs/adr/0001-kilns.md 'status: accepted'
    run_hook
done
echo "the packages: passed"
