name: Desktop

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  pack:
    name: Pack on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      # In a step of its own, so that no install script sees a certificate.
      - run: npm ci
      - name: Pack, and sign if there are credentials
        run: npm run dist
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.CSC_LINK || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.CSC_KEY_PASSWORD || '' }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WIN_CSC_LINK }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WIN_CSC_KEY_PASSWORD }}
      - uses: actions/upload-artifact@v5
        with:
          name: rotifer-workbench-${{ runner.os }}-${{ runner.arch }}
          path: |
            out/*.deb
            out/*.dmg
            out/*.exe
          if-no-files-found: error

  test:
    name: Test in Electron on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            app: out/linux-unpacked/rotifer-workbench
            display: xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24"
          - os: macos-latest
            app: out/mac-arm64/Rotifer Workbench.app/Contents/MacOS/Rotifer Workbench
          - os: windows-latest
            app: out/win-unpacked/Rotifer Workbench.exe
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      # Playwright attaches through --inspect, which the released app ignores.
      - name: Pack an app that differs by one fuse
        run: npm run dist -- --dir --config.electronFuses.enableNodeCliInspectArguments=true
      - name: Run the end-to-end tests in it
        run: ${{ matrix.display }} npm run test:e2e -- --max-failures=10
        env:
          ROTIFER_TEST_APP: ${{ matrix.app }}
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: test-results-${{ runner.os }}
          path: test-results
