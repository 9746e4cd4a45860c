name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  all-tests:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile default --no-self-update && rustup default stable
      # The sandbox's /dev/shm needs a user namespace, which Ubuntu forbids by default.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test
        env:
          CHROMIUM: google-chrome

  system:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: python -m pip install --constraint scripts/requirements.txt pytest
      - run: scripts/test-quick
      - run: PATH=$PWD/target/debug:$PATH python -m pytest platform-tests
      - run: PATH=$PWD/target/debug:$PATH python scripts/print-seeded-results.py lionshare > "${{ matrix.system }}.txt"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: ${{ matrix.system }}.txt

  same-results-on-every-system:
    needs: system
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: diff --from-file ubuntu-24.04.txt ./*.txt

  firefox-and-webkit:
    # Its image has Firefox, geckodriver and xvfb-run.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver
      - run: scripts/build-app target/offline-app
      - run: xvfb-run npm run test:other-browsers
