name: Build binaries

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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Plugins need glibc's loader, and a binary runs only on a glibc as new as the one it was built with.
          # The container's is older than the runner's.
          - { os: ubuntu-24.04, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, container: "rust:1-bookworm", target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --bin linstock --target "$TARGET"
      - name: Check that Windows needs nothing installed to run it
        if: runner.os == 'Windows'
        run: |
          if grep -aqi 'vcruntime[0-9_]*\.dll' "target/$TARGET/release/linstock.exe"; then exit 1; fi
      - name: Pack it with its licences
        run: |
          name=linstock-$TARGET
          mkdir "$name" dist
          cp README.md LICENSE-* "$name"
          bash .ci/licences/write Cargo.toml "$TARGET" "$name/THIRD-PARTY-LICENCES.txt"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/linstock.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/linstock" "$name"
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft a release
        run: |
          sha256sum linstock-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes linstock-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
