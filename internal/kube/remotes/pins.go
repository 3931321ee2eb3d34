package remotes

import (
	"os"
	"path/filepath"
	"strings"
)

// Remote is something that a build would fetch.
type Remote struct {
	// Address is a URL as the kustomization spells it, or a chart's repository. It may hold credentials.
	Address string
	// Base says that a directory would do, as under resources. Such an address may still be a file's.
	Base bool
	// Chart and Version are set for a chart.
	Chart, Version string
}

// MayBeFile reports whether kustomize would first ask for the address over HTTP.
func (r Remote) MayBeFile() bool {
	lower := strings.ToLower(r.Address)
	return r.Chart == "" && (strings.HasPrefix(lower, "https://") || strings.HasPrefix(lower, "http://"))
}

// Pins finds the copies of remote inputs. The zero value has none.
type Pins struct {
	// Locks are asked in order.
	Locks []Lock
	// CacheDir is kustcheck's cache.
	CacheDir string
}

// Find returns the pin of a remote and, for a repository, the directory in it.
func (p Pins) Find(r Remote) (pin Pin, dir string, pinned bool) {
	var keys []Key
	if r.Chart != "" {
		keys = append(keys, ChartKey(r.Address, r.Chart, r.Version))
	}
	if r.MayBeFile() {
		keys = append(keys, FileKey(r.Address))
	}
	repository, err := ParseRepository(r.Address)
	if r.Base && err == nil {
		keys = append(keys, repository.Key())
	}
	for _, lock := range p.Locks {
		for _, key := range keys {
			if pin, pinned := lock[key]; pinned {
				return pin, repository.Dir, true
			}
		}
	}
	return Pin{}, "", false
}

// Place is where the cache keeps a pin's content: a file, or the directory of a repository or a chart.
func (p Pins) Place(pin Pin) string { return filepath.Join(p.CacheDir, "remotes", pin.ID()) }

// Has reports whether a pin's content is in the cache.
func (p Pins) Has(pin Pin) bool {
	_, err := os.Stat(p.Place(pin))
	return p.CacheDir != "" && err == nil
}
