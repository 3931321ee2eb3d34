// Command apply-setters runs kpt's apply-setters function on a directory, which it reads and writes with the
// function's own version of kpt's package library.
package main

import (
	"maps"
	"slices"

	"github.com/GoogleContainerTools/kpt-functions-catalog/functions/go/apply-setters/applysetters"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
)

type options struct {
	Setters     map[string]string `json:"setters"`
	SettersFrom string            `json:"settersFrom"`
}

func main() {
	protocol.Main(protocol.Greeting{Name: "apply-setters", Operations: []string{"set"}, Options: []string{"setters", "settersFrom"}}, set)
}

func set(request protocol.Request[options]) protocol.Response {
	values := map[string]string{}
	if from := request.Options.SettersFrom; from != "" {
		config, err := yaml.ReadFile(from)
		if err != nil {
			return protocol.Reply(nil, err)
		}
		if config.GetKind() == "Kptfile" {
			return protocol.Response{Status: protocol.Unsupported, Error: "a Kptfile is read by kpt, not by the function"}
		}
		var decoded applysetters.ApplySetters
		applysetters.Decode(config, &decoded)
		for _, setter := range decoded.Setters {
			values[setter.Name] = setter.Value
		}
	}
	maps.Copy(values, request.Options.Setters)

	var function applysetters.ApplySetters
	// The function takes setters in a map's order, which a golden could not record.
	for _, name := range slices.Sorted(maps.Keys(values)) {
		function.Setters = append(function.Setters, applysetters.Setter{Name: name, Value: values[name]})
	}

	files := &kio.LocalPackageReadWriter{PackagePath: request.Dir, NoDeleteFiles: true}
	pipeline := kio.Pipeline{Inputs: []kio.Reader{files}, Filters: []kio.Filter{&function}, Outputs: []kio.Writer{files}}
	return protocol.Reply(nil, pipeline.Execute())
}
