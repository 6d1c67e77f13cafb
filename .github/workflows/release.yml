# A tag such as v0.2.0 drafts a release with a program for each system, and the site.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  program:
    strategy:
      matrix:
        include:
          # An old system, since the program needs a C library at least as new as the one that it was built with.
          - { runner: ubuntu-22.04, name: linux-x86_64, features: "gamepad,screen-reader" }
          - { runner: windows-2022, name: windows-x86_64, ending: .exe }
          - { runner: macos-15, name: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: surefoot-${{ matrix.name }}
      PROGRAM: target/release/surefoot${{ matrix.ending }}
      FEATURES: ${{ matrix.features }}
      # Where the program's links lead, if the site is hosted.
      SUREFOOT_SITE: ${{ vars.SUREFOOT_SITE || 'surefoot:' }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: cargo build --locked --release -p surefoot-sandbox --features "$FEATURES"
      - name: Check the bundled scenes with it
        run: |
          "$PROGRAM" check --controller rays --controller shape-cast --controller climb
      - name: Pack
        run: |
          mkdir "$NAME" out
          cp -r "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "out/$NAME.zip" "$NAME"; else tar czf "out/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: out

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: sandbox/web/build
      - run: node --test sandbox/web/tests/hashes.test.js
      - run: cd sandbox/web/dist && zip -r "$GITHUB_WORKSPACE/surefoot-site.zip" .
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: surefoot-site.zip

  release:
    needs: [program, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: out
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" out/* --draft --repo "$GITHUB_REPOSITORY" --title "Surefoot $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
