name: adrfix
description: Annotate the Architecture Decision Records that a change touches

inputs:
  args:
    description: More options and PATHs for adrfix, split at white space
    default: ""
  base:
    description: The branch, tag or commit to compare with; by default the event decides
    default: ""
  directory:
    description: The folder to run in
    default: .
  review:
    description: If true, write `adrfix review` to the job's summary
    default: "false"

# No expression may stand in a `run`, where a branch's name would become shell code.
runs:
  using: composite
  steps:
    - name: Take the program of this release, if it is one
      id: release
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" download'
      env:
        ACTION_REF: ${{ github.action_ref }}
        ACTION_REPOSITORY: ${{ github.action_repository }}

    - name: Name the cache
      if: steps.release.outputs.found != 'true'
      id: cache
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" key'

    - name: Restore adrfix
      if: steps.release.outputs.found != 'true'
      id: restore
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.cache.outputs.key }}
        path: ${{ steps.cache.outputs.path }}

    - name: Build adrfix unless it was restored
      if: steps.release.outputs.found != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" install'

    # actions/cache itself saves only if the job succeeds, and a finding fails the job.
    - name: Save adrfix
      if: steps.release.outputs.found != 'true' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.cache.outputs.key }}
        path: ${{ steps.cache.outputs.path }}

    - name: Annotate the changed records
      shell: bash
      run: '"$GITHUB_ACTION_PATH/steps.sh" check'
      env:
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_REVIEW: ${{ inputs.review }}
        EVENT_BEFORE: ${{ github.event.before }}
        EVENT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        EVENT_QUEUE_TARGET: ${{ github.event.merge_group.base_ref }}
