# Builds every package. A version tag also attaches them to a draft release; publishing to a registry is by hand.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: ${{ matrix.suite }} on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        suite: [node, python, kotlin]
        # The oldest Linux on offer, because a build needs a glibc at least as new as its own.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
        include:
          - suite: node
            output: bindings/node/dist/*.node
          - suite: python
            output: dist/*.whl
          - suite: kotlin
            output: dist/*.jar
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - if: matrix.suite == 'node'
        run: rustup target add wasm32-unknown-unknown
      - if: matrix.suite == 'node'
        uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: matrix.suite == 'python'
        uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - if: matrix.suite == 'kotlin'
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: cargo xtask package ${{ matrix.suite }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.suite }}-${{ matrix.runner }}
          path: ${{ matrix.output }}
          if-no-files-found: error

  npm:
    name: npm packages
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v5
        with:
          pattern: node-*
          merge-multiple: true
          path: bindings/node/dist
      - run: npm ci --ignore-scripts
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: cargo build --package codex-surface-wasm --profile wasm --target wasm32-unknown-unknown
      - run: node bindings/node/scripts/build.js --types-only --wasm target/wasm32-unknown-unknown/wasm/codex_surface_wasm.wasm
      - run: node bindings/node/scripts/pack.js dist --split
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: dist/*.tgz
          if-no-files-found: error

  swift:
    name: Swift package
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: cargo xtask package swift
      - run: tar -czf dist/CodexSurfaceKit.tar.gz -C dist swift
      - uses: actions/upload-artifact@v4
        with:
          name: swift
          path: dist/CodexSurfaceKit.tar.gz
          if-no-files-found: error

  draft:
    name: Draft release
    if: github.ref_type == 'tag'
    needs: [npm, swift]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: built
      - name: Name each jar after its platform
        run: for jar in built/kotlin-*/*.jar; do folder=${jar%/*}; mv "$jar" "${jar%.jar}-${folder#built/kotlin-}.jar"; done
      - run: gh release create "$GITHUB_REF_NAME" --draft built/npm/* built/swift/* built/python-*/* built/kotlin-*/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
