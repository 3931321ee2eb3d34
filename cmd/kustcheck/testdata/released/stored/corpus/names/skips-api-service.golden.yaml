# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: c26fb5097b1962fb
outcomes:
- engines: [library]
  verdict: pass
