# Tests on macOS and Windows and builds every package. Given a tag, it also makes that tag and a draft release.
# Publishing to a registry is by hand.
name: Release

on:
  workflow_dispatch:
    inputs:
      tag:
        description: The tag to make, such as v0.1.0. Leave it empty to test and build only.

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Test on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: macos-26
            suites: rust scenarios node python swift kotlin install
          # The scenarios and the install tests use a POSIX shell.
          - runner: windows-2025
            suites: rust node python kotlin
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: cargo xtask test ${{ matrix.suites }}

  platform:
    name: Packages for ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: unknown-linux-gnu, runner: ubuntu-24.04 }
          - { system: unknown-linux-musl, runner: ubuntu-24.04 }
          - { system: apple-darwin, runner: macos-26 }
          - { system: pc-windows-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: rustup target add x86_64-${{ matrix.system }} aarch64-${{ matrix.system }}
      - run: cargo xtask package --target x86_64-${{ matrix.system }} --target aarch64-${{ matrix.system }}
      - uses: actions/upload-artifact@v6
        with:
          name: platform-${{ matrix.system }}
          path: |
            dist
            !dist/unreleasable
          if-no-files-found: error

  combine:
    name: The npm package, the jar and the crate
    needs: platform
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - uses: actions/download-artifact@v7
        with:
          pattern: platform-*
          merge-multiple: true
          path: dist
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask package --combine
      - run: cargo package --package codex-surface
      - name: Gather the files to release
        run: |
          mkdir files
          cp dist/*.tgz dist/*.jar dist/*/*.tgz dist/*/*.whl target/package/*.crate files
          for target in x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu; do
            tar -czf "files/CodexSurfaceKit-$target.tar.gz" -C "dist/$target" swift
          done
      - uses: actions/upload-artifact@v6
        with:
          name: release-files
          path: files
          if-no-files-found: error

  swift:
    name: The XCFramework
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: cargo xtask package swift
      - uses: actions/upload-artifact@v6
        with:
          name: release-swift
          path: dist/CodexSurfaceLibrary.xcframework.zip
          if-no-files-found: error

  draft:
    name: Tag and draft the release
    if: inputs.tag != ''
    needs: [test, combine, swift]
    runs-on: macos-26
    permissions:
      contents: write
    env:
      TAG: ${{ inputs.tag }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      # SwiftPM reads the library's address and checksum from the tagged commit, which is on no branch.
      - name: Tag a commit whose manifest names the XCFramework
        run: |
          cargo xtask pin-swift "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG/CodexSurfaceLibrary.xcframework.zip"
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --message "Name the XCFramework of $TAG" Package.swift
          git push origin "HEAD:refs/tags/$TAG"
      - run: gh release create "$TAG" --draft --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}
