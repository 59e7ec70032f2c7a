# macOS and Windows have not been run. They are here to find out.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      LECTURE_LIB_DATA: ${{ github.workspace }}/build/corpora
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/cache@v5
        with:
          path: build/corpora
          key: corpora-${{ runner.os }}-${{ hashFiles('data/corpora.toml') }}
      - run: python start.py test
