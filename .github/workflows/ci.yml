name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Lint, types and all tests
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.13"
      - run: uv run --group test pytest
        if: runner.os != 'Windows'
      # The tests of processes, docs and servers use a POSIX shell and its signals.
      - run: >-
          uv run --group test pytest
          --ignore tests/backend --ignore tests/test_docs.py --ignore tests/test_processes.py
        if: runner.os == 'Windows'

  wheels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run .ci/wheels.py
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  installed:
    name: The wheel on ${{ matrix.os }}
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Install the wheel that pip picks
        run: |
          pip download --no-deps --no-index --find-links dist --dest picked fastpuzzle
          pip install picked/*.whl
      - name: Run every puzzle, and compile nothing
        env:
          FASTPUZZLE_CACHE: ${{ runner.temp }}/kernels
        run: |
          bash .ci/try-installed
          test ! -e "$FASTPUZZLE_CACHE"
