package cases

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// form is the header's description of an input that txtar cannot hold as it is.
type form struct {
	CRLF           bool   `yaml:"crlf,omitempty"`
	NoFinalNewline bool   `yaml:"noFinalNewline,omitempty"`
	BOM            bool   `yaml:"bom,omitempty"`
	Base64         bool   `yaml:"base64,omitempty"`
	Executable     bool   `yaml:"executable,omitempty"`
	Symlink        string `yaml:"symlink,omitempty"`
	Directory      bool   `yaml:"directory,omitempty"`
}

const byteOrderMark = "\uFEFF"

// standsAlone reports whether the entry has no content, and so no section.
func (f form) standsAlone() bool { return f.Symlink != "" || f.Directory }

func (f form) decode(data []byte) (File, error) {
	if f.standsAlone() {
		return File{}, errors.New("a symlink or a directory has no content; declare it only in the header")
	}
	if f.Base64 {
		var err error
		if data, err = base64.StdEncoding.DecodeString(strings.Join(strings.Fields(string(data)), "")); err != nil {
			return File{}, err
		}
	}
	if f.NoFinalNewline {
		data = bytes.TrimSuffix(data, []byte("\n"))
	}
	if f.CRLF {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	if f.BOM {
		data = append([]byte(byteOrderMark), data...)
	}
	return File{Data: data, Executable: f.Executable}, nil
}

// encodeFile picks the most readable form that gives file back exactly.
func encodeFile(file File) (form, []byte) {
	f := form{Executable: file.Executable, Symlink: file.Symlink, Directory: file.Directory}
	data, hasBOM := bytes.CutPrefix(file.Data, []byte(byteOrderMark))
	f.BOM = hasBOM
	f.CRLF = bytes.Contains(data, []byte("\r\n"))
	data = text.LF(data)
	f.NoFinalNewline = len(data) > 0 && !bytes.HasSuffix(data, []byte("\n"))
	if f.NoFinalNewline {
		data = append(slices.Clip(data), '\n')
	}
	back, _ := f.decode(data)
	fitsInArchive := utf8.Valid(data) && !bytes.ContainsAny(data, "\r\x00") && len(split(data).Files) == 0
	if f.standsAlone() || fitsInArchive && bytes.Equal(back.Data, file.Data) {
		return f, data
	}
	var lines []byte
	for chunk := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString(file.Data)), 76) {
		lines = append(append(lines, chunk...), '\n')
	}
	return form{Base64: true, Executable: file.Executable}, lines
}

// PathsInReadingOrder returns the input's paths with the built directory first, and each directory's
// kustomization before its other files.
func (in Input) PathsInReadingOrder() []string {
	dir := in.WithDefaults().Dir
	isKustomization := func(name string) bool { return slices.Contains(kustomization.FileNames, path.Base(name)) }
	return slices.SortedStableFunc(slices.Values(in.Files.Paths()), func(a, b string) int {
		return cmp.Or(
			count(path.Dir(b) == dir)-count(path.Dir(a) == dir),
			cmp.Compare(path.Dir(a), path.Dir(b)),
			count(isKustomization(b))-count(isKustomization(a)),
		)
	})
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
