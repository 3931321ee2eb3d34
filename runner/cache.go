package runner

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/cache"
)

// cacheFormat must change whenever an engine is invoked, or its answer read, differently, or a stand-in changes.
const cacheFormat = 5

// cacheEntry is the file of one response. The zero value holds nothing and stores nothing.
// Responses are cached before they are judged, so an edited expectation is never stale.
type cacheEntry struct{ cache.Entry }

func newCacheEntry(dir string, engine engines.Info, inputDigest, toolVersions string, limits engines.Limits) cacheEntry {
	// The name is in the key because library and reference are one executable.
	key := fmt.Sprintf("%d %q %q %s %q %v", cacheFormat, engine.Name, engine.SHA256, inputDigest, toolVersions, limits)
	return cacheEntry{cache.At(dir, key)}
}

func (e cacheEntry) load() (response engines.Response, hit bool) {
	content, hit := e.Load()
	head, output, _ := bytes.Cut(content, []byte("\n"))
	hit = hit && json.Unmarshal(head, &response) == nil
	response.Output = string(output)
	return response, hit
}

// store keeps the output apart from the JSON, since it can be megabytes long and need not be UTF-8.
func (e cacheEntry) store(response engines.Response) {
	if response.Transient || response.Status == engines.Unsupported {
		return
	}
	output := response.Output
	response.Output = ""
	head, _ := json.Marshal(response) // only strings
	e.Store(append(append(head, '\n'), output...))
}
