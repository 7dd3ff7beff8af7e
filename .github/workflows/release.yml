# Tests every change on the three systems, and attaches a release's files to a tag.
name: Release
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: ./dev test

  build:
    runs-on: ubuntu-latest
    container: node:20-bookworm # the libraries' sources are Debian 12's
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update && ./dev release && ./dev try-release packages
        env:
          ADRFIX_PACKAGE: ${{ vars.ADRFIX_PACKAGE }}
          ADRFIX_PUBLISHER: ${{ vars.ADRFIX_PUBLISHER }}
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-latest, target: linux-x86_64}
          - {runner: macos-latest, target: macos-arm64}
          - {runner: windows-latest, target: windows-x86_64}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: release
      - name: Unpack the program
        env:
          TARGET: ${{ matrix.target }}
        run: |
          if [[ $RUNNER_OS == Windows ]]; then unzip -q release/*.zip; else tar -xzf release/*-"$TARGET".tar.gz; fi
          mv adrfix-*-"$TARGET" program
      - name: Paths, letter case, git, the server and a killed write
        run: |
          if [[ $RUNNER_OS == Windows ]]; then set -- cygpath -w; fi
          tests/release/system.sh program/adrfix "$@"
          tests/release/killed_write.sh program/adrfix
      - name: Install what the runner of the golden cases needs
        if: runner.os != 'Windows' # it is a POSIX program; `./dev try-release programs` uses wine
        run: |
          if [[ $RUNNER_OS == macOS ]]; then
            brew install cmocka gpatch jansson libfyaml md4c pcre2 utf8proc
            echo "$(brew --prefix gpatch)/libexec/gnubin" >>"$GITHUB_PATH"
          else
            sudo apt-get update && sudo apt-get install -y lib{cmocka,fyaml,jansson,md4c,pcre2,utf8proc}-dev
          fi
      - name: The golden cases
        if: runner.os != 'Windows'
        run: |
          cmake -S . -B build && cmake --build build --parallel --target test_golden
          rm -r golden/demo golden/README.md
          build/tests/test_golden program/adrfix golden

  publish:
    if: github.ref_type == 'tag'
    needs: [test, try]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - name: Attach the files, if the tag is their version
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          test -e "adrfix-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes 'See docs/changelog.md.' -- *
