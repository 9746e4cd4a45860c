# Runs the offline app's main paths in Firefox and WebKit. `scripts/test` covers Chromium.
name: Browsers

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  firefox-and-webkit:
    # Its image has Firefox, geckodriver and xvfb-run.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver
      - run: scripts/build-app target/offline-app
      - run: xvfb-run npm run test:other-browsers
