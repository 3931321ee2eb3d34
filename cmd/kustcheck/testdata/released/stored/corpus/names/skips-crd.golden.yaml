# Recorded by `kustcheck run --update`. Do not edit.
schema: 1
digest: 91d6f5257ff9c92c
outcomes:
- engines: [library]
  verdict: pass
