name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"] # The oldest that is supported, and the extension's own.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      BIN: ${{ matrix.os == 'windows-latest' && 'Scripts' || 'bin' }}
    steps:
      - run: git config --global core.autocrlf false # Recorded cases are compared byte for byte.
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m venv .venv
      - run: .venv/"$BIN"/python -m pip install --editable '.[dev]'
      - run: .venv/"$BIN"/python -m pytest -n auto

  extension:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      # The runner sets CONDA to a folder.
      - run: make lint lint-client test-editors test-packages CONDA=micromamba
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/*.vsix

  own-python:
    needs: extension
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist
      - run: python -m pip install . pytest
      - run: python -m pytest -o addopts=-ra tests/editors/test_own_python.py
