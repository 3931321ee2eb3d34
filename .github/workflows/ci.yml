name: ci

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 40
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
        key: engines-${{ runner.os }}-${{ hashFiles('Makefile') }}
    - run: .ci/run
