# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 346639dc3cd37346
outcomes:
- engines: [library]
  verdict: pass
