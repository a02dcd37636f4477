# A tag such as v0.1.0 makes a draft release. A run by hand builds and tests the same files, and releases nothing.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the tag, the version and the changelog agree
        if: github.event_name == 'push'
        run: |
          grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep --fixed-strings --line-regexp "## ${GITHUB_REF_NAME#v}" CHANGELOG.md

  package:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        # The containers have glibc 2.28, so what they build runs on that and on any later one.
        include:
          - runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
          - runner: ubuntu-24.04-arm
            container: quay.io/pypa/manylinux_2_28_aarch64
          - runner: macos-15
          - runner: macos-15-intel
          - runner: windows-2025
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      PYTHON: python
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      - name: Give the container rustup and Python
        if: matrix.container
        run: |
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp311-cp311/bin >> "$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Build and try the archive and the wheel
        run: scripts/package
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: target/dist/*
          if-no-files-found: error

  source:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the source distribution, install from it and try that
        run: |
          pip install --constraint python/requirements.txt maturin
          maturin sdist --out target/dist
          pip install target/dist/*.tar.gz
          scripts/smoke taleweft
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: target/dist/*
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [package, source]
    runs-on: ubuntu-24.04
    # Only this job may write, and it runs none of the project's code.
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files and their checksums to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd dist && sha256sum -- taleweft-* > SHA256SUMS)
          awk -v title="## ${GITHUB_REF_NAME#v}" '/^## / { ours = ($0 == title); next } ours' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "$GITHUB_REF_NAME" --notes-file notes.md
