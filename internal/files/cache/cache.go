// Package cache keeps computed bytes in the cache directory, under a key made of all their inputs.
//
// Rendered manifests hold Secrets, and caches get copied between CI jobs. So only the user can enter
// the directory, and each entry is encrypted with its key: to read it, one needs its inputs.
package cache

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
)

// Entry is the place of one value. The zero value holds nothing and stores nothing.
type Entry struct {
	dir, path string
	seal      cipher.AEAD
}

// At returns the entry for key in the cache directory, or the zero Entry if that is "".
func At(cacheDir, key string) Entry {
	if cacheDir == "" {
		return Entry{}
	}
	secret := sha256.Sum256([]byte(key))
	sum := sha256.Sum256(secret[:])
	block, _ := aes.NewCipher(secret[:])           // the length is valid
	seal, _ := cipher.NewGCMWithRandomNonce(block) // the block is AES
	dir, name := filepath.Join(cacheDir, "results"), hex.EncodeToString(sum[:])
	return Entry{dir: dir, path: filepath.Join(dir, name[:2], name[2:]), seal: seal}
}

// Load returns the stored value. A damaged or misplaced file is a miss.
func (e Entry) Load() (value []byte, hit bool) {
	if e.path == "" {
		return nil, false
	}
	data, _ := os.ReadFile(e.path)
	value, err := e.seal.Open(nil, nil, data, nil)
	return value, err == nil
}

// Store keeps value if it can: a full or read-only cache only costs time.
func (e Entry) Store(value []byte) {
	if e.path != "" && os.MkdirAll(e.dir, 0o777) == nil && os.Chmod(e.dir, 0o700) == nil {
		_ = atomicfile.WriteDisposable(e.path, e.seal.Seal(nil, nil, value, nil))
	}
}
