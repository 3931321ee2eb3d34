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
)

// MaxFileSize bounds any one file read here. The largest real manifests are a few tens of megabytes.
const MaxFileSize = 256 << 20

var (
	bomUTF8    = []byte{0xEF, 0xBB, 0xBF}
	bomUTF16LE = []byte{0xFF, 0xFE}
	bomUTF16BE = []byte{0xFE, 0xFF}
)

// Decode returns data as UTF-8 without a byte order mark. UTF-16 is recognised by its mark.
func Decode(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, bomUTF16LE) || bytes.HasPrefix(data, bomUTF16BE) {
		if len(data)%2 != 0 {
			return nil, errors.New("the file starts as UTF-16 but has an odd number of bytes")
		}
		decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
		if err != nil {
			return nil, err
		}
		data = decoded
	}
	if len(data) >= 2 && (data[0] == 0 || data[1] == 0) {
		return nil, errors.New("the file is binary, or UTF-16 without a byte order mark; save it as UTF-8")
	}
	return bytes.TrimPrefix(data, bomUTF8), nil
}

// LF turns CRLF line endings into LF.
func LF(data []byte) []byte {
	if !bytes.Contains(data, []byte("\r\n")) {
		return data
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

// ReadAll reads r to its end and refuses more than MaxFileSize. Errors start with name.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, FileError(name, err)
	}
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, MaxFileSize>>20)
	}
	return data, nil
}

// ReadFile is ReadAll on a file. The bytes are not decoded.
func ReadFile(name string) ([]byte, error) {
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
