name: fuzz

on:
  schedule:
  - cron: "29 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        check-latest: true
    # With the earlier findings, each fails the job once.
    - uses: actions/cache/restore@v4
      with:
        path: findings
        key: findings-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: findings-
    - run: make fuzz FUZZ_TIME=30m
    - if: ${{ !cancelled() }}
      uses: actions/cache/save@v4
      with:
        path: findings
        key: findings-${{ github.run_id }}-${{ github.run_attempt }}
    - if: failure()
      uses: actions/upload-artifact@v4
      with:
        name: findings
        path: findings
