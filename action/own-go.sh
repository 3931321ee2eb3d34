#!/usr/bin/env bash
# setup-go changes the PATH and sets GOTOOLCHAIN=local for the rest of the job. "note" runs before it,
# and "restore" undoes both for the user's later steps.
set -euo pipefail

case $1 in
note)
  {
    echo "gotoolchain=${GOTOOLCHAIN:-}"
    echo "goroot=$(GOTOOLCHAIN=local go env GOROOT 2>/dev/null || true)"
  } >>"$GITHUB_OUTPUT"
  ;;
restore)
  # A variable cannot be unset for later steps, but go takes an empty one for unset.
  echo "GOTOOLCHAIN=${OWN_GOTOOLCHAIN:-}" >>"$GITHUB_ENV"
  # Not the directory in which go was found: /usr/bin would hide every tool that the job has set up.
  if [[ -n ${OWN_GOROOT:-} ]]; then echo "$OWN_GOROOT/bin" >>"$GITHUB_PATH"; fi
  ;;
esac
