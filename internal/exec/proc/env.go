package proc

import (
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"strings"
)

// Offline returns the variables that keep git and HTTP clients off the network. Inputs that name a
// remote are refused before they run; this stops any that were not seen. Nothing can listen on port 0.
func Offline() []string {
	return []string{"GIT_ALLOW_PROTOCOL=none", "HTTP_PROXY=http://127.0.0.1:0", "HTTPS_PROXY=http://127.0.0.1:0", "NO_PROXY=", "no_proxy="}
}

// steadyTuning spares a Go program its idle threads, but keeps it collecting garbage. That suits a
// worker, for which fresh memory costs more than collecting does.
var steadyTuning = []string{"GOMAXPROCS=1", "GOGC=400"}

// GoTuning returns the variables that spare a short-lived Go program most of its garbage collection.
// Go before 1.19 ignores GOMEMLIMIT, so there, and for an unknown version, the collector stays busier.
func GoTuning(goVersion string, memoryLimit int64) []string {
	release, _, _ := strings.Cut(goVersion, " ")
	if version.Compare(release, "go1.19") < 0 {
		return steadyTuning
	}
	return []string{"GOMAXPROCS=1", "GOGC=1600", fmt.Sprint("GOMEMLIMIT=", memoryLimit/2)}
}

// TempDir makes a private directory. Its path is absolute, so it holds for a child that runs elsewhere.
func TempDir() (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "kustcheck-")
}
