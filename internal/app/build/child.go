package build

import (
	"encoding/gob"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"

	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	reference "github.com/kustcheck/kustcheck/internal/reference/build"
	"github.com/kustcheck/kustcheck/internal/reference/crash"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// child renders one order. The order and the answer travel as gob, which unlike JSON keeps file
// names and patches that are not UTF-8.
const child proc.Role = "build"

func init() { child.Serve(serve) }

// order is what the child reads.
type order struct {
	Request reference.Request
	Shown   map[string][]byte
	// Files asks for a file for each resource, and no stream.
	Files       bool
	AllowRemote bool
}

// answer is what the child writes.
type answer struct {
	Output Output
	// Read lists the files that the build read.
	Read  []string
	Error string
	// NotBuilt says that Error is no Failure: kustomize was given nothing that it could build.
	NotBuilt bool
}

// offline refuses every request. Go's clients pass a proxy by on their way to this machine.
type offline struct{}

func (offline) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("the network needs --allow-remote")
}

func serve() {
	var o order
	if err := gob.NewDecoder(os.Stdin).Decode(&o); err != nil {
		log.Fatal(err)
	}
	answers := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // a library that prints must not corrupt the answer
	if !o.AllowRemote {
		http.DefaultTransport = offline{}
	}
	var a answer
	var err error
	watch := crash.Watch{Shown: o.Shown, Progress: true}
	if death := watch.Run(func(disk filesys.FileSystem) { a.Output, err = o.render(disk) }); death != nil {
		death.Exit()
	}
	a.Read = watch.Read()
	if err != nil {
		a.Error = err.Error()
		a.NotBuilt = errors.As(err, new(reference.InputError)) || errors.Is(err, reference.ErrNoExtension) || failure.IsUnparsable(a.Error)
	}
	if err := answers.Encode(a); err != nil {
		log.Fatal(err)
	}
}

func (o order) render(disk filesys.FileSystem) (output Output, err error) {
	resources, err := o.Request.RunOn(disk)
	switch {
	case err != nil:
	case o.Files:
		output.Files, err = asFiles(resources)
	default:
		output.Stream, err = resources.AsYaml()
	}
	return output, err
}

// asFiles names and writes each resource as kustomize does for an output directory.
func asFiles(resources resmap.ResMap) (map[string][]byte, error) {
	files := map[string][]byte{}
	severalNamespaces := len(resources.GroupedByCurrentNamespace()) > 1
	for _, resource := range resources.Resources() {
		name := resource.GetGvk().StringWoEmptyField() + "_" + resource.GetName() + ".yaml"
		if id := resource.CurId(); severalNamespaces && !id.IsClusterScoped() {
			name = id.EffectiveNamespace() + "_" + name
		}
		fields, err := resource.Map()
		if err == nil {
			files[strings.ToLower(name)], err = yaml.Marshal(fields)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
