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
  package:
    # Each package carries its runner's Node and native packages, so nothing is cross-built.
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - name: Install and build
        run: npm ci
      - name: Package
        run: npx --yes electron-builder@26.18.1 --config electron-builder.cjs --publish never
      - name: Run the packaged Troupe on the packaged Node
        run: |
          cp -R "$(find dist/release -type d -ipath '*/resources/troupe')" "$RUNNER_TEMP/packaged"
          cd "$RUNNER_TEMP/packaged"
          TROUPE_HOME="$RUNNER_TEMP/data" ./node dist/main.cjs status
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          if-no-files-found: error
          path: |
            dist/release/Troupe-*.deb
            dist/release/Troupe-*.tar.gz
            dist/release/Troupe-*.dmg
            dist/release/Troupe-*.exe

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum Troupe-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes Troupe-* SHA256SUMS
