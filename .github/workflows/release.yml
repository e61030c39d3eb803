name: Release

# A tag such as v0.2.0, which must be the version in CMakeLists.txt, publishes the packages.
on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    container:
      # A newer system would make a binary that needs a newer C library.
      image: debian:12
      # The packages are tried in a root of their own, which mounts /proc.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: |
            build/flowsim-*.tar.gz*
            build/flowsim_*.deb*

  macos:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/flowsim-*.tar.gz*

  publish:
    needs: [linux, macos]
    # A failure on a Mac does not hold back the packages for Linux.
    if: ${{ !cancelled() && needs.linux.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {path: packages, merge-multiple: true}
      - name: Check that the tag names this version
        run: test -f "packages/flowsim-${GITHUB_REF_NAME#v}-Linux-x86_64.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes packages/*
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Install the release as its users will
        if: ${{ !github.event.repository.private }}
        uses: ./.github/actions/setup
