# Publishes the site on GitHub Pages. Set Settings > Pages > Source to "GitHub Actions", and start
# this from the Actions tab.
name: site

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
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
      - run: python start.py site build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
