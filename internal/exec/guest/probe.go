package guest

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/install"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

//go:embed trace/trace.go probe/main.go probe/child/*.go protocol/protocol.go stock/stock.go stock/linked.go
var probeSources embed.FS

const (
	// tracePackage lies in kyaml, which all of kustomize's modules may import.
	tracePackage = upstream + "kyaml/kustchecktrace"
	// probeFormat must change whenever Instrument does, since built programs are cached.
	probeFormat = 1
)

// Probe is a release's command, instrumented for the fuzzer. Package probe/child says what it can do.
func Probe(version string) install.GoProgram {
	main := moduleAt(kustomize, version)
	key := probeFiles(main)
	key["format"] = tree.File{Data: fmt.Append(nil, probeFormat)}
	return install.GoProgram{
		Name: "probe@" + version, Requires: main + "@" + version, Main: main,
		Files:      tree.Tree{"key": {Data: []byte(key.Digest())}},
		BuildFlags: []string{"-ldflags=-s -w " + install.VersionFlag(version)},
		Patch:      &install.Patch{Modules: []string{upstream + "api", upstream + "kyaml", upstream + "cmd/config", main}, Apply: Instrument},
	}
}

// probeFiles are this project's part of a probe, by import path and name. main is the import path of kustomize's command.
func probeFiles(main string) tree.Tree {
	imports := strings.NewReplacer(
		`"`+install.Module+"/"+home+`trace"`, `trace "`+tracePackage+`"`,
		install.Module+"/"+home, main+"/kustcheck/",
	)
	files := tree.Tree{}
	_ = fs.WalkDir(probeSources, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files are always readable
		source, err := probeSources.ReadFile(name)
		if err != nil {
			return nil
		}
		dest := main + "/kustcheck/" + name
		switch name {
		case "trace/trace.go":
			dest = tracePackage + "/trace.go"
		case "probe/main.go":
			dest = main + "/kustcheck_probe.go"
		}
		// The constraint lets a file use a newer Go than kustomize's go.mod states.
		files[dest] = tree.File{Data: []byte("//go:build go1.22\n\n" + imports.Replace(string(source)))}
		return nil
	})
	return files
}

var (
	commandFile = regexp.MustCompile(`^(` + install.KustomizeModule + `/v\d+)/main\.go$`)
	majorInPath = regexp.MustCompile(`^kustomize/v\d+/`)
)

// Instrument takes the Go files of kustomize's command by import path and name, and returns those of its probe.
func Instrument(sources tree.Tree) (tree.Tree, error) {
	parsed := map[string]*sourceFile{}
	constants := map[string]bool{}
	main := ""
	for name, f := range sources {
		file, err := parseSource(name, f.Data)
		if err != nil {
			return nil, err
		}
		parsed[name] = file
		declareConstants(constants, path.Dir(name), file.File)
		if match := commandFile.FindStringSubmatch(name); match != nil {
			main = match[1]
		}
	}
	hasKyaml := len(tree.Under(sources, upstream+"kyaml")) > 0
	if main == "" || !hasKyaml {
		return nil, fmt.Errorf("it needs the sources of %skyaml, and the command's main.go", upstream)
	}
	files := probeFiles(main)
	for name, file := range parsed {
		i := instrumenter{
			sourceFile: file, constants: newConstantFinder(constants, path.Dir(name), file.File),
			firstSite: fmt.Sprintf("kustcheckSites%x", crc32.ChecksumIEEE([]byte(path.Base(name)))),
			table:     Table{File: majorInPath.ReplaceAllString(strings.TrimPrefix(name, upstream), "kustomize/"), Source: abridged(file.text)},
		}
		// The branches of kustomize's copy of the YAML parser would drown its own.
		data, err := i.instrument(!strings.Contains(name, "/forked/"))
		if err != nil {
			return nil, err
		}
		if commandFile.MatchString(name) {
			data = withoutMain(data)
		}
		files[name] = tree.File{Data: data}
	}
	return files, nil
}

// abridged replaces each very long line, which holds a compiled schema, with its checksum.
func abridged(source []byte) string {
	const longest = 2000
	var short strings.Builder
	for line := range bytes.Lines(source) {
		if len(line) > longest {
			line = fmt.Appendf(nil, "data(%d)\n", crc32.ChecksumIEEE(line))
		}
		short.Write(line)
	}
	return short.String()
}
