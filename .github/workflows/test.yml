name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    timeout-minutes: 90
    steps:
      - name: Install make
        run: apt-get update && apt-get install -y --no-install-recommends make
      - uses: actions/checkout@v4
      - name: Trust the checkout, which another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test

  apple:
    strategy:
      fail-fast: false
      matrix:
        platform: [macOS, iOS]
    runs-on: macos-15
    timeout-minutes: 45
    env:
      DESTINATION: generic/platform=${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the library
        run: |
          for product in BLECore FitnessDevices FitnessSimulator Training FIT CoreBluetoothTransport; do
            xcodebuild build -scheme "$product" -destination "$DESTINATION" -skipPackagePluginValidation
          done
      - name: Build the SwiftUI example
        working-directory: Examples
        run: >-
          xcodebuild build -scheme HeartRateScreen -destination "$DESTINATION"
          -skipPackagePluginValidation CODE_SIGNING_ALLOWED=NO
      - name: Build the other examples
        if: matrix.platform == 'macOS'
        run: swift build --package-path Examples
