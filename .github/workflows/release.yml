# Builds the three packages. A tag such as v1.2.0 also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system on offer, since the program needs the C library that built it.
          - { system: linux, runner: ubuntu-22.04, command: package }
          - { system: windows, runner: ubuntu-24.04, command: package windows }
          - { system: macos, runner: macos-15, command: package }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ./dev ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  # The other two are tried where they are built.
  try-windows:
    needs: package
    runs-on: windows-2022
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist
      - run: |
          unzip -q dist/*.zip -d unpacked
          gridfall=$(echo unpacked/*/gridfall.com)
          "$gridfall" check
          "$gridfall" test
          "$gridfall" replay tests/format-1/replays/*.replay --data tests/format-1/data
          "$gridfall" export boxes -o game
          game/Boxes.exe --version

  release:
    if: github.ref_type == 'tag'
    needs: [package, try-windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: |
          (cd dist && sha256sum -- gridfall-* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
