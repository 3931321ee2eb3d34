package secrets

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// Scrub returns files with a placeholder for each copy of a known value. It finds what Redact cannot,
// such as a password among a chart's values.
func (k *Known) Scrub(files tree.Tree) tree.Tree {
	scrubbed := maps.Clone(files)
	for name, f := range files {
		f.Data = []byte(k.index().replace(string(f.Data), exceptFields, func(copied string) string {
			if strings.Trim(copied, digits) == "" {
				return "0"
			}
			return placeholder
		}))
		scrubbed[name] = f
	}
	return scrubbed
}

// exceptFields counts a word only where it stands alone, and is no key.
func exceptFields(text string, at span) bool {
	before, after := text[max(at.from-1, 0):at.from], text[at.to:min(at.to+1, len(text))]
	return exceptWords(text, at) || !strings.ContainsAny(before, alphabet+".") && !strings.ContainsAny(after, alphabet+":=")
}

// Leaks reports whether files, or what they render, still hold a known value.
func (k *Known) Leaks(files tree.Tree, output string) bool {
	holds := func(text string) bool { return len(k.index().find(text, exceptFields)) > 0 }
	for _, f := range files {
		if holds(string(f.Data)) || holds(unpack(f.Data)) {
			return true
		}
	}
	for value, g := range Find(nil, output).values {
		// Redact keeps booleans, and makes numbers 0.
		if g > guessed && k.index().short[value] && len(value) >= shortest && value != "true" && value != "false" {
			return true
		}
	}
	return holds(output)
}

// unpack returns the files of a packaged chart and of its subcharts as one stream, or "" for other data.
func unpack(data []byte) string {
	// maxUnpacked is the most that Helm loads.
	const maxUnpacked, maxDepth = 100 << 20, 8
	var stream strings.Builder
	left := int64(maxUnpacked)
	var add func(data []byte, depth int)
	add = func(data []byte, depth int) {
		unzipped, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil || depth > maxDepth {
			return
		}
		archive := tar.NewReader(unzipped)
		for _, err := archive.Next(); err == nil && left > 0; _, err = archive.Next() {
			content, _ := io.ReadAll(io.LimitReader(archive, left)) // of a damaged archive, what can be read
			left -= int64(len(content)) + 1
			stream.WriteString(string(content) + separator + "\n")
			add(content, depth+1)
		}
	}
	add(data, 0)
	return stream.String()
}
