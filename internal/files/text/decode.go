// Package text reads files the way people save them and prints untrusted text safely.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kustcheck/kustcheck/internal/files/inputs"
)

// MaxFileSize bounds any one file read here. The largest real manifests are a few tens of megabytes.
const MaxFileSize = 256 << 20

// Decode returns data without its byte order mark, and as UTF-8 if that mark says UTF-16. Any other
// bytes stay as they are, for the parser to judge.
func Decode(data []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // the decoder replaces what is invalid
	return decoded
}

// LF turns CRLF line endings into LF.
func LF(data []byte) []byte {
	if !bytes.Contains(data, []byte("\r\n")) {
		return data
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

// ReadAll reads r to its end and refuses more than MaxFileSize. A file of that size is not read at all.
// Errors start with name.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	tooLarge := fmt.Errorf("%s: larger than the limit of %d MiB", name, MaxFileSize>>20)
	if f, isFile := r.(fs.File); isFile {
		if info, err := f.Stat(); err == nil && info.Size() > MaxFileSize {
			return nil, tooLarge
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, FileError(name, err)
	}
	if len(data) > MaxFileSize {
		return nil, tooLarge
	}
	return data, nil
}

// ReadFile is ReadAll on a file. The bytes are not decoded.
func ReadFile(name string) ([]byte, error) {
	if err := inputs.Check(name); err != nil {
		return nil, err
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, FileError(name, err)
	}
	defer f.Close()
	return ReadAll(name, f)
}

// FileError words err as "name: cause", without the system call's name.
func FileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
