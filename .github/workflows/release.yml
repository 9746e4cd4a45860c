# Builds and tries the program and a wheel on each system, and the offline app. For a tag, it puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  system:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: scripts/build-program dist
      - if: runner.os == 'Linux'
        run: scripts/build-wheel dist
      - if: runner.os != 'Linux'
        run: python -m pip wheel --no-deps --wheel-dir dist . && python scripts/try-package.py dist/*.whl
      # The wheel is tried on the oldest Python that it claims, as it has been on the newest.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.10"
      - run: python scripts/try-package.py dist/*.whl
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          # One system's source package is enough.
          path: |
            dist/*
            ${{ matrix.system != 'ubuntu-24.04' && '!dist/lionshare-[0-9]*.tar.gz' || '' }}

  offline-app:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: scripts/build-app lionshare-app && zip --recurse-paths lionshare-app.zip lionshare-app
      - uses: actions/upload-artifact@v7
        with:
          name: offline-app
          path: lionshare-app.zip

  release:
    if: github.ref_type == 'tag'
    needs: [system, offline-app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
