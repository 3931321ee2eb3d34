// Package install puts releases of kustomize, kubectl and helm, and programs built from Go modules,
// into the cache: atomically, under a lock, and verified on every use.
package install

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// CacheDir returns KUSTCHECK_CACHE, or kustcheck's place in the user's cache directory.
func CacheDir() (string, error) {
	if dir := os.Getenv("KUSTCHECK_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache directory: %w; set KUSTCHECK_CACHE", err)
	}
	return filepath.Join(dir, "kustcheck"), nil
}

// Program is an executable in the cache.
type Program struct {
	Path   string `json:"-"`
	Source string `json:"source"`
	SHA256 string `json:"sha256"`
}

// Installer installs into the cache and tells Log what it is doing.
type Installer struct{ Log io.Writer }

func (in Installer) logf(format string, args ...any) {
	if in.Log != nil {
		fmt.Fprintf(in.Log, format+"\n", args...)
	}
}

const (
	programsDir = "engines"
	receiptFile = "install.json"
	// builtProgram is the file name of every GoProgram.
	builtProgram = "adapter"
)

// slot is one program's directory in the cache.
type slot struct{ name, dir, program string }

func newSlot(name, program string) (slot, error) {
	cache, err := CacheDir()
	return slot{name: name, dir: filepath.Join(cache, programsDir, name), program: executable(program)}, err
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// verified returns the slot's program if it is whole.
func (s slot) verified() (Program, bool) {
	p := Program{Path: filepath.Join(s.dir, s.program)}
	receipt, err := os.ReadFile(filepath.Join(s.dir, receiptFile))
	if err != nil || json.Unmarshal(receipt, &p) != nil {
		return p, false
	}
	sum, err := FileSHA256(p.Path)
	return p, err == nil && sum == p.SHA256
}

// FileSHA256 returns a file's SHA-256 in hexadecimal.
func FileSHA256(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", text.FileError(path, err)
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return "", text.FileError(path, err)
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}

// producer writes an executable to dest, may use scratch freely, and names where it came from.
type producer func(dest, scratch string) (source string, err error)

// ensure returns the slot's program, and produces it first if it is missing or damaged.
func (in Installer) ensure(ctx context.Context, s slot, produce producer) (Program, error) {
	if p, ok := s.verified(); ok {
		return p, nil
	}
	unlock, err := in.lock(ctx, s)
	if err != nil {
		return Program{}, fmt.Errorf("cannot install %s: %w (KUSTCHECK_CACHE moves the cache)", s.name, err)
	}
	defer unlock()
	if p, ok := s.verified(); ok {
		return p, nil
	}
	if _, err := os.Stat(s.dir); err == nil {
		in.logf("%s: the cached copy is damaged; installing it again", s.name)
	}

	// The fixed name, safe under the lock, lets this install clear what a killed one left.
	staging := filepath.Join(filepath.Dir(s.dir), "."+s.name+".partial")
	ready := filepath.Join(staging, "ready")
	scratch := filepath.Join(staging, "scratch")
	dest := filepath.Join(ready, s.program)
	defer os.RemoveAll(staging)
	if err := errors.Join(os.RemoveAll(staging), os.MkdirAll(ready, 0o777), os.MkdirAll(scratch, 0o777)); err != nil {
		return Program{}, err
	}
	started := time.Now()
	p := Program{Path: filepath.Join(s.dir, s.program)}
	if p.Source, err = produce(dest, scratch); err != nil {
		return Program{}, err
	}
	if p.SHA256, err = FileSHA256(dest); err != nil {
		return Program{}, err
	}
	receipt, _ := json.Marshal(p) // two strings
	if err := errors.Join(os.WriteFile(filepath.Join(ready, receiptFile), receipt, 0o666), os.RemoveAll(s.dir)); err != nil {
		return Program{}, err
	}
	if err := os.Rename(ready, s.dir); err != nil {
		return Program{}, err
	}
	in.logf("%s: installed in %s", s.name, time.Since(started).Round(100*time.Millisecond))
	return p, nil
}

func (in Installer) lock(ctx context.Context, s slot) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(s.dir), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(filepath.Dir(s.dir), "."+s.name+".lock"))
	held, err := lock.TryLock()
	if err == nil && !held {
		in.logf("%s: waiting for another kustcheck to install it", s.name)
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	return func() { _ = lock.Unlock() }, err
}

// sources are the places that releases come from, in the order that they are tried.
var sources = []string{"go", "conda", "release"}

var fetchers = map[string]func(in Installer, ctx context.Context, r Release, dest, scratch string) error{
	"go": Installer.fromGo, "conda": Installer.fromConda, "release": Installer.fromDownload,
}

func allowedSources() ([]string, error) {
	setting := os.Getenv("KUSTCHECK_SOURCES")
	if setting == "" {
		return sources, nil
	}
	names := strings.Fields(strings.ReplaceAll(setting, ",", " "))
	for _, name := range names {
		if name != "none" && fetchers[name] == nil {
			return nil, fmt.Errorf("KUSTCHECK_SOURCES: unknown source %q: use go, conda, release or none", name)
		}
	}
	return slices.DeleteFunc(slices.Clone(sources), func(source string) bool { return !slices.Contains(names, source) }), nil
}

// Release returns the release's executable, installing it from the first source that has it.
func (in Installer) Release(ctx context.Context, r Release) (Program, error) {
	s, err := newSlot(r.String(), r.Tool)
	if err != nil {
		return Program{}, err
	}
	return in.ensure(ctx, s, func(dest, scratch string) (string, error) {
		allowed, err := allowedSources()
		if err != nil {
			return "", err
		}
		var report strings.Builder
		for _, source := range allowed {
			err := fetchers[source](in, ctx, r, dest, scratch)
			if ctx.Err() != nil {
				return "", ctx.Err()
			}
			if err == nil {
				return source, nil
			}
			_ = os.Remove(dest)
			fmt.Fprintf(&report, "\n  %s: %s", source, strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "\n    "))
		}
		if len(allowed) < len(sources) {
			report.WriteString("\n  KUSTCHECK_SOURCES rules out the other sources")
		}
		return "", fmt.Errorf("cannot install %s; is that a released version?%s", r, report.String())
	})
}

// Cached returns the release if it is installed and whole.
func Cached(r Release) (Program, bool) {
	s, err := newSlot(r.String(), r.Tool)
	if err != nil {
		return Program{}, false
	}
	return s.verified()
}

// cachedNames lists the directories of the cache's programs.
func cachedNames() []string {
	cache, err := CacheDir()
	if err != nil {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(filepath.Join(cache, programsDir)), "*") // the pattern is valid
	return names
}

// CachedReleases lists the releases in the cache, without verifying them.
func CachedReleases() (releases []Release) {
	for _, name := range cachedNames() {
		if r, err := ParseRelease(name); err == nil {
			releases = append(releases, r)
		}
	}
	return releases
}

// CachedProgram returns the release, or a built program, of the given name if it is installed.
func CachedProgram(name string) (Program, bool) {
	if r, err := ParseRelease(name); err == nil {
		return Cached(r)
	}
	for _, cached := range cachedNames() {
		if s, err := newSlot(cached, builtProgram); err == nil && strings.HasPrefix(cached, name+"+") {
			return s.verified()
		}
	}
	return Program{}, false
}
