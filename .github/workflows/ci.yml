name: ci

on:
  pull_request:
  merge_group:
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
    - if: github.event_name == 'pull_request'
      run: .ci/run --pull-request
    - if: github.event_name != 'pull_request'
      run: .ci/run

  # Records what a change lacks, and offers it as a patch. This runs a stranger's code, so it has no
  # secret and no token that can write, and nothing applies the patch but a person.
  goldens:
    if: github.event_name != 'merge_group'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
    - uses: actions/checkout@v5
      with:
        # The patch is for the branch, and not for its merge with main.
        ref: ${{ github.event.pull_request.head.sha || github.sha }}
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        check-latest: true
    - id: pending
      run: |
        pending=$(go run -trimpath ./tools/pending)
        if [ -n "$pending" ]; then echo any=true >> "$GITHUB_OUTPUT"; fi
    # The engines that the weekly matrix has installed.
    - if: steps.pending.outputs.any
      uses: actions/cache/restore@v4
      with:
        path: ~/.cache/kustcheck/engines
        key: matrix-${{ runner.os }}-
        restore-keys: matrix-${{ runner.os }}-
    - if: steps.pending.outputs.any
      uses: actions/cache/restore@v4
      with:
        path: ~/.cache/kustcheck/engines
        key: neighbours-${{ runner.os }}-
        restore-keys: neighbours-${{ runner.os }}-
    - if: steps.pending.outputs.any
      run: |
        if ! .ci/goldens record; then
          echo '::warning::Some goldens could not be recorded, so the patch is not complete. The log names the engines.'
        fi
        git add --intent-to-add golden/data
        git diff --binary -- golden/data docs/compatibility.md > goldens.patch
        test -s goldens.patch
        cat >> "$GITHUB_STEP_SUMMARY" <<END
        This change lacks goldens. To add them to its branch:

            gh run download $GITHUB_RUN_ID --repo $GITHUB_REPOSITORY --name goldens
            git apply --include='golden/data/*' --include=docs/compatibility.md goldens.patch
        END
    - if: steps.pending.outputs.any
      uses: actions/upload-artifact@v4
      with:
        name: goldens
        path: goldens.patch
