name: matrix

on:
  schedule:
  - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency: matrix

jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
        - {name: shard-1, target: matrix, shard: 1/4}
        - {name: shard-2, target: matrix, shard: 2/4}
        - {name: shard-3, target: matrix, shard: 3/4}
        - {name: shard-4, target: matrix, shard: 4/4}
        - {name: neighbours, target: neighbours, shard: 1/1}
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        check-latest: true
    - uses: actions/cache@v4
      with:
        path: ~/.cache/kustcheck/engines
        key: ${{ matrix.target }}-${{ runner.os }}-${{ hashFiles('Makefile', 'go.mod', 'engines/names.go', 'internal/exec/guest/**') }}
    - run: make "$TARGET" FLAGS="--shard $SHARD --also json=results/$NAME.json"
      env:
        TARGET: ${{ matrix.target }}
        SHARD: ${{ matrix.shard }}
        NAME: ${{ matrix.name }}
    - if: ${{ !cancelled() && matrix.target == 'neighbours' }}
      run: make lint-guests
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: results-${{ matrix.name }}
        path: results
        if-no-files-found: error

  report:
    needs: run
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        check-latest: true
    - uses: actions/download-artifact@v5
      with:
        pattern: results-*
        merge-multiple: true
        path: results
    - run: make site FLAGS="results/shard-*.json results/neighbours.json --also markdown=results/summary.md"
    - if: ${{ !cancelled() && hashFiles('results/summary.md') != '' }}
      run: cat results/summary.md >> "$GITHUB_STEP_SUMMARY"
    - uses: actions/upload-pages-artifact@v4
      with:
        path: dist/site

  publish:
    needs: [run, report]
    if: github.ref_name == 'main'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
    - id: deploy
      uses: actions/deploy-pages@v4
