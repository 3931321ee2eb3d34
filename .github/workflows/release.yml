name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  build:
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
        cache: false
    - run: make helm test
    - run: make dist VERSION="$GITHUB_REF_NAME"
    - uses: actions/upload-artifact@v4
      with:
        name: release
        path: dist/release
        if-no-files-found: error

  # Only this job can write, and it runs none of the repository's code.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
    - uses: actions/download-artifact@v5
      with:
        name: release
    - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
      env:
        GH_TOKEN: ${{ github.token }}
