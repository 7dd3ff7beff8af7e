#!/usr/bin/env bash
# The GitHub Action's steps, against a local repository: action.sh PROJECT ADRFIX
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export GIT_CEILING_DIRECTORIES=$scratch GIT_CONFIG_NOSYSTEM=1 HOME=$scratch XDG_CONFIG_HOME=$scratch
git config --global user.name test
git config --global user.email test@example.com

# The action's own repository, in which a build is a copy of the program under test.
mkdir -p 'the action'/{build,include,src} temp
cp -R "$1/.github" "$1/CMakeLists.txt" 'the action'
cat >'the action/dev' <<'DEV'
#!/bin/sh
echo building && cp "$PROGRAM" "$(dirname "$0")/build/adrfix"
DEV
chmod +x 'the action/dev'
action="$scratch/the action/.github/actions/adrfix"
export PROGRAM=$2 RUNNER_OS=Linux RUNNER_ARCH=X64 RUNNER_TEMP=$scratch/temp ImageOS=ubuntu24 \
    ImageVersion=1 GITHUB_OUTPUT=$scratch/output GITHUB_PATH=$scratch/path \
    GITHUB_STEP_SUMMARY=$scratch/summary GITHUB_BASE_REF=main INPUT_ARGS='' INPUT_BASE='' \
    INPUT_DIRECTORY=work INPUT_REVIEW=false EVENT_BEFORE='' EVENT_DEFAULT_BRANCH=main \
    EVENT_QUEUE_TARGET=''

output=
trap 'echo "line $LINENO failed; the last step said: $output"' ERR
set -E

# step STATUS NAME
step() {
    local status=0
    output=$("$action/steps.sh" "$2" 2>&1) || status=$?
    [[ $status == "$1" ]] || {
        echo "line ${BASH_LINENO[-2]}: $2 gave $status: $output"
        exit 1
    }
}

key() {
    step 0 key
    grep ^key= output | tail -1
}

# The script gets every variable that it reads, and no expression is shell code.
diff <(grep -oE '(ACTION|INPUT|EVENT)_[A-Z_]+:' "$action/action.yml" | tr -d : | sort) \
    <(grep -oE '\b(ACTION|INPUT|EVENT)_[A-Z_]+' "$action/steps.sh" | sort -u)
# shellcheck disable=SC2016 # the runner expands it
diff <(grep -E '^ +run:' "$action/action.yml") \
    <(printf '      run: '\''"$GITHUB_ACTION_PATH/steps.sh" %s'\''\n' download key install check)

# A release's program is taken for its tag or its commit, and only with the right checksum.
export GITHUB_SERVER_URL=file://$scratch/forge ACTION_REPOSITORY=team/adrfix
tag=v$("$PROGRAM" --version | cut -d' ' -f2)
name=adrfix-${tag#v}-linux-x86_64
released=forge/team/adrfix/releases/download/$tag
git init -q forge/team/adrfix
git -C forge/team/adrfix commit -q --allow-empty -m release
git -C forge/team/adrfix tag -a -m release "$tag"
tagged=$(git -C forge/team/adrfix rev-parse HEAD)

is_downloaded() {
    : >"$GITHUB_OUTPUT"
    ACTION_REF=$1 step 0 download
    grep -q found=true "$GITHUB_OUTPUT"
}

is_downloaded "$tag" && exit 1
install -D "$PROGRAM" "$released/$name/adrfix"
(cd "$released" && tar -czf "$name.tar.gz" "$name" && sha256sum "$name.tar.gz" >SHA256SUMS)
for other in main v0.1.0 "${tagged//?/a}"; do
    is_downloaded "$other" && exit 1
done
is_downloaded "$tag"
is_downloaded "$tagged"
cmp "$PROGRAM" "$(tail -1 path)/adrfix"
echo >>"$released/$name.tar.gz"
ACTION_REF=$tag step 2 download

first=$(key)
[[ $(ImageVersion=2 key) != "$first" && $(RUNNER_ARCH=ARM64 key) != "$first" ]]
RUNNER_OS=Windows step 2 key

step 0 install
[[ $output == *building* && $(key) == "$first" ]]
step 0 install
[[ $output == 'adrfix '* ]]
installed=$(tail -1 path)
loaded=$(LD_DEBUG=libs "$installed/adrfix" --version 2>&1)
for library in fyaml pcre2-8 md4c jansson utf8proc; do
    [[ $loaded == *"calling init: $installed/../lib/lib$library."* ]]
done
: >"$installed/../lib/libmd4c.so.0"
step 0 install
[[ $output == *building* ]]
echo >'the action/src/new.c'
[[ $(key) != "$first" ]]

# add NUMBER: commits a record with an error.
add() {
    mkdir -p origin/docs/adr
    printf -- '---\nstatus: Accepted\n---\n' >"origin/docs/adr/000$1-a.md"
    git -C origin add -A
    git -C origin commit -qm "$1"
}

git init -q -b main origin
echo 'profile: madr' >origin/.adrfix.yml
add 1
before=$(git -C origin rev-parse HEAD)
add 2
git -C origin checkout -qb topic
add 3
add 4
git -C origin checkout -q main
add 5
git -C origin checkout -q --detach
git -C origin merge -q --no-edit topic
git -C origin update-ref refs/pull/1/merge HEAD
git -C origin update-ref refs/heads/gh-readonly-queue/main/pr-1 HEAD
git -C origin checkout -q --orphan unrelated
git -C origin rm -qrf .
add 6

# event NAME REF [FETCH_ARGUMENT]: checks out as actions/checkout does, one commit deep by default.
event() {
    export GITHUB_EVENT_NAME=$1 GITHUB_REF=$2
    rm -rf work
    git init -q -b main work
    git -C work remote add origin "file://$scratch/origin"
    git -C work fetch -q origin "+$2:refs/remotes/event" "${3:---depth=1}"
    git -C work checkout -q --detach refs/remotes/event
}

# annotates NUMBERS: those records, and no others.
annotates() {
    step 1 check
    [[ $(sed -n 's|^::error file=docs/adr/000\(.\)-a.md,line=2,.*|\1|p' <<<"$output" | xargs) == "$1" ]] || {
        echo "line ${BASH_LINENO[0]}: wanted $1: $output"
        exit 1
    }
}

event pull_request refs/pull/1/merge
git -C work fetch -q --depth=1 origin "$before:refs/remotes/origin/main" # left by an earlier job
INPUT_REVIEW=true annotates '3 4'
grep -q ADR-0003 summary
event pull_request refs/heads/topic
INPUT_DIRECTORY=work/docs annotates '3 4'
INPUT_ARGS=$'--ignore\nstatus-value  --quiet' step 0 check
event pull_request refs/heads/topic
long=work/$(printf '%0200d/' 1 2 3 4 5 6 7 8 9 10)
mkdir -p "$long"
(cd "$long" && seq 600 | xargs touch)
: >summary
INPUT_REVIEW=true annotates '3 4'
(($(wc -c <summary) < 1024 * 1024))
grep -q 'cut short' summary
[[ $output == *'/99`'* ]]
event merge_group refs/heads/gh-readonly-queue/main/pr-1
EVENT_QUEUE_TARGET=refs/heads/main annotates '3 4'

zeros=${before//?/0}
event push refs/heads/main
EVENT_BEFORE=$before annotates '2 5'
EVENT_BEFORE=$zeros annotates '1 2 5'
EVENT_BEFORE=$(git -C origin rev-parse topic) annotates 5 # a forced push
EVENT_BEFORE=${before//?/1} annotates '1 2 5'             # whose old commit is gone
[[ $output == *::notice* ]]
event push refs/heads/topic
EVENT_BEFORE=$zeros annotates '3 4'
EVENT_BEFORE=$(git -C origin rev-parse topic~) annotates '3 4'
event push refs/heads/unrelated
annotates 6

event schedule refs/heads/topic
annotates '1 2 3 4'
for base in main origin/main HEAD~2; do
    INPUT_BASE=$base annotates '3 4'
done

# Bad inputs are refused, and none is run as code.
INPUT_BASE=nowhere step 2 check
INPUT_BASE='--upload-pack=touch planted' step 2 check
INPUT_BASE=main:planted step 2 check
# shellcheck disable=SC2016 # it must stay unexpanded
INPUT_ARGS='$(touch planted)' step 2 check
[[ -z $(find . -name planted) ]]
INPUT_REVIEW=$'yes\n::warning::' step 2 check
[[ $output == *'yes%0A::warning::'* ]]
INPUT_DIRECTORY=nowhere step 2 check
INPUT_DIRECTORY=temp INPUT_BASE=main step 2 check
[[ $output == *'run actions/checkout first'* ]]

# Without access to the remote, only a complete checkout will do.
event pull_request refs/pull/1/merge
git -C work remote set-url origin "$scratch/gone"
step 2 check
[[ $output == *'::error '*'fetch-depth: 0'* ]]
event pull_request refs/pull/1/merge '+refs/heads/*:refs/remotes/origin/*'
git -C work remote set-url origin "$scratch/gone"
annotates '3 4'
