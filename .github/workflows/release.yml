# Builds, installs, tries and uninstalls the app on each system. A tag also makes a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # An app runs only on systems as new as the one that it was built on.
        system: [ubuntu-22.04, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes libspeechd2
          scripts/package --only build installer
          sudo apt-get install --yes xvfb ./dist/*.deb
          xvfb-run python -m scripts.app.smoke /usr/bin/companion
          sudo apt-get remove --yes table-companion
          test ! -e /opt/table-companion

      - name: Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          choco install nsis --yes --no-progress
          python scripts/setup_env.py package --only build installer
          $app = "$env:LOCALAPPDATA\Programs\Table Companion"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          python -m scripts.app.smoke "$app\companion.exe"
          Start-Process "$app\Uninstall.exe" /S -Wait
          if (Test-Path "$app\_internal") { throw "The app was not removed." }

      - name: macOS
        if: runner.os == 'macOS'
        run: |
          scripts/package --only build installer
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          python -m scripts.app.smoke "$RUNNER_TEMP/image/Table Companion.app/Contents/MacOS/companion"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*.deb
            dist/*-setup.exe
            dist/*.dmg
          if-no-files-found: error
          compression-level: 0

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
