#!/usr/bin/env bash
# The steps of action.yml, which sets the ACTION_, INPUT_ and EVENT_ variables:
# steps.sh download|key|install|check
set -euo pipefail
unset CDPATH
export GIT_TERMINAL_PROMPT=0

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd -P)
bundle=$RUNNER_TEMP/adrfix-bundle
adrfix=$bundle/bin/adrfix
version=$(sed -n 's/^project(adrfix VERSION \([0-9.]*\) .*/\1/p' "$project/CMakeLists.txt")

# annotate LEVEL MESSAGE
annotate() {
    local message=${2//%/%25}
    message=${message//$'\r'/%0D}
    echo "::$1 title=adrfix::${message//$'\n'/%0A}"
}

fail() {
    annotate error "$1"
    exit 2
}

# Prints nothing for a runner that has no program of its own.
archive_for_runner() {
    case $RUNNER_OS-$RUNNER_ARCH in
    Linux-X64) echo linux-x86_64.tar.gz ;;
    Linux-ARM64) echo linux-arm64.tar.gz ;;
    macOS-X64) echo macos-x86_64.tar.gz ;;
    macOS-ARM64) echo macos-arm64.tar.gz ;;
    Windows-X64) echo windows-x86_64.zip ;;
    esac
}

# The workflow named the release's tag, or pinned its commit. Any other commit is another program.
is_released() {
    [[ $ACTION_REF == "v$version" ]] && return
    [[ $ACTION_REF =~ ^[0-9a-f]{40}$ ]] &&
        [[ $(git ls-remote "$1" "refs/tags/v$version" "refs/tags/v$version^{}") == *"$ACTION_REF"* ]]
}

# macOS has no sha256sum.
digest_of() {
    openssl dgst -sha256 -r "$1" | cut -c1-64
}

# If there is nothing to download, the next steps build it.
download() {
    local home=$GITHUB_SERVER_URL/$ACTION_REPOSITORY archive file
    archive=$(archive_for_runner)
    [[ -n $archive ]] && is_released "$home" || return 0
    archive=adrfix-$version-$archive
    rm -rf "$bundle"
    mkdir -p "$bundle/bin"
    cd "$bundle"
    for file in "$archive" SHA256SUMS; do
        curl --fail --silent --show-error --location --retry 3 --output "$file" \
            "$home/releases/download/v$version/$file" || return 0
    done
    grep -qxF "$(digest_of "$archive")  $archive" SHA256SUMS || fail "$archive does not match its checksum"
    if [[ $archive == *.zip ]]; then unzip -q "$archive"; else tar -xzf "$archive"; fi
    find . -path './adrfix-*/*' -type f \( -name adrfix -o -name adrfix.exe \) -exec mv {} bin \;
    "$adrfix" --version
    echo "$bundle/bin" >>"$GITHUB_PATH"
    echo found=true >>"$GITHUB_OUTPUT"
}

# hashFiles() sees only the workspace, and an action lies outside it. A job in a container has
# another system than the runner's image, so os-release counts too.
name_cache() {
    [[ $RUNNER_OS == Linux ]] || fail "on $RUNNER_OS this action needs a release's tag; it builds adrfix only on Linux"
    local digest
    digest=$(
        cd "$project"
        find .github/actions/adrfix CMakeLists.txt dev include src -type f -print0 |
            LC_ALL=C sort -z | xargs -0 sha256sum | cat - /etc/os-release | sha256sum
    )
    {
        echo "key=adrfix-${ImageOS:-linux}-${ImageVersion:-0}-$RUNNER_ARCH-${digest%% *}"
        echo "path=$bundle"
    } >>"$GITHUB_OUTPUT"
}

# A runner that restores the bundle has not installed the libraries, so they travel with it.
# The C library stays behind: it must match the system's loader.
build_bundle() {
    "$project/dev" run --version || fail "adrfix could not be built; the log says why"
    rm -rf "$bundle"
    mkdir -p "$bundle/bin" "$bundle/lib"
    cp "$project/build/adrfix" "$bundle/lib"
    local name arrow path
    ldd "$bundle/lib/adrfix" | while read -r name arrow path; do
        [[ $arrow != '=>' || $name =~ ^(/|ld-|lib(c|m|dl|rt|pthread)\.) ]] ||
            cp "${path% (*}" "$bundle/lib/$name"
    done
    cat >"$adrfix" <<'LAUNCHER'
#!/bin/sh
lib=$(dirname "$0")/../lib
LD_LIBRARY_PATH=$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} exec "$lib/adrfix" "$@"
LAUNCHER
    chmod +x "$adrfix"
}

install_bundle() {
    "$adrfix" --version 2>/dev/null || build_bundle
    echo "$bundle/bin" >>"$GITHUB_PATH"
}

fetch() {
    git fetch --quiet --no-tags --no-recurse-submodules "$@"
}

commit_of() {
    git rev-parse --quiet --verify --end-of-options "$1^{commit}"
}

# A pull request's merge commit is on no branch, so ask for the very commits at which history ends.
deepen() {
    local ends
    read -rd '' -a ends <"$(git rev-parse --git-path shallow)" || true # macOS's bash has no mapfile
    echo "The checkout is shallow; fetching its history."
    fetch --unshallow origin "${ends[@]}" ||
        fail "the checkout is shallow, and its history cannot be fetched; give actions/checkout \`fetch-depth: 0\`"
}

# Prints the commit that a name or a full ref stands for. A complete checkout needs no fetch, and so
# no credentials. In one that was shallow, a branch may be left over from an earlier job.
resolve() {
    local name=$1 was_shallow=$2
    if [[ $was_shallow == true && $name == refs/heads/* ]]; then
        fetch -- origin "$name" && commit_of FETCH_HEAD
    else
        commit_of "${name/#refs\/heads\//refs/remotes/origin/}" || commit_of "origin/$name" ||
            { [[ $name != *[:*]* ]] && fetch -- origin "${name#origin/}" && commit_of FETCH_HEAD; }
    fi
}

# Prints nothing if the event has no earlier state. A branch is compared with the default one, or
# its next push would pass with the errors of this one still there.
base_of_event() {
    case $GITHUB_EVENT_NAME:$GITHUB_REF in
    pull_request:*) echo "refs/heads/$GITHUB_BASE_REF" ;;
    merge_group:*) echo "$EVENT_QUEUE_TARGET" ;;
    push:"refs/heads/$EVENT_DEFAULT_BRANCH") [[ $EVENT_BEFORE =~ ^0*$ ]] || echo "$EVENT_BEFORE" ;;
    push:refs/heads/*) echo "refs/heads/$EVENT_DEFAULT_BRANCH" ;;
    esac
}

# Sets `base` to a commit, or to nothing if every record is to be checked.
find_base() {
    local name=${INPUT_BASE:-$(base_of_event)} was_shallow
    base=
    if [[ -z $name ]]; then
        echo "This $GITHUB_EVENT_NAME event has nothing to compare with; checking every record."
        return
    fi
    was_shallow=$(git rev-parse --is-shallow-repository) ||
        fail "git cannot read a repository here; run actions/checkout first, and in a container set safe.directory"
    [[ $was_shallow == false ]] || deepen
    if base=$(resolve "$name" "$was_shallow") && git merge-base "$base" HEAD >/dev/null; then
        return
    fi
    # A push may rewrite history, or start a new one.
    local problem="\`$name\` cannot be fetched, or shares no history with the checkout"
    [[ $GITHUB_EVENT_NAME == push && -z $INPUT_BASE ]] || fail "$problem"
    annotate notice "$problem; checking every record"
    base=
}

# GitHub drops a summary of more than 1 MiB, so the log gets a longer review.
write_review() {
    local review=$RUNNER_TEMP/adrfix-review.md room=1000000
    # A partial clone fetches the old texts here, since adrfix never does.
    git diff --shortstat "$(git merge-base "$base" HEAD)" >/dev/null || true
    "$adrfix" review --base "$base" >"$review" || (($? == 1)) ||
        fail "adrfix could not write the review; the log says why"
    if (($(wc -c <"$review") <= room)); then
        cat "$review" >>"$GITHUB_STEP_SUMMARY"
        return
    fi
    {
        head -c "$room" "$review" | sed '$d'
        printf '\n%s\n' "The review is cut short here. The job's log has all of it."
    } >>"$GITHUB_STEP_SUMMARY"
    # The prefix keeps a record's words from being read as a workflow command.
    sed 's/^/| /' "$review"
}

check() {
    [[ $INPUT_REVIEW =~ ^(true|false)$ ]] || fail "\`review\` is true or false, not \`$INPUT_REVIEW\`"
    cd -- "${INPUT_DIRECTORY:-.}" || fail "\`directory\` names no folder: $INPUT_DIRECTORY"
    local base arguments status=0
    find_base
    read -rd '' -a arguments <<<"$INPUT_ARGS" || true # it ends at the end of the input
    "$adrfix" --format github ${base:+--base "$base"} ${arguments[@]+"${arguments[@]}"} || status=$?
    ((status < 2)) || fail "adrfix could not check the records; the log says why"
    if [[ $INPUT_REVIEW == true && -n $base ]]; then
        write_review
    fi
    exit "$status"
}

case ${1:-} in
download) download ;;
key) name_cache ;;
install) install_bundle ;;
check) check ;;
*) fail "usage: steps.sh download|key|install|check" ;;
esac
