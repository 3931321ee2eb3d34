package generate

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/fuzz/internal/dice"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// commandLines are kustomize's subcommands. A word that starts with = is filled in, and one that ends in ~ is often
// left out.
var commandLines = []string{
	"edit add resource =path =path~ --no-verify~",
	"edit add base =path",
	"edit add =list =path =path~",
	"edit add label =pair =pair~ --force~ --without-selector~ --include-templates~",
	"edit add label =pair =pair~ --force~ --without-selector --include-templates~",
	"edit add annotation =pair =pair~ --force~",
	"edit add =generated =name =source =source~ =namespace~ --disableNameSuffixHash~",
	"edit add patch =patch =target~ =target~",
	"edit add buildmetadata =metadata",
	"edit set image =image =image~",
	"edit set =identity -- =word",
	"edit set replicas =replicas",
	"edit set label =pair",
	"edit set annotation =pair",
	"edit set buildmetadata =metadata",
	"edit set =generated =name =source~ =namespace~ --new-namespace=prod~",
	"edit remove resource =path",
	"edit remove =list =path",
	"edit remove label =key --ignore-non-existence~",
	"edit remove annotation =key --ignore-non-existence~",
	"edit remove =generated =name =namespace~",
	"edit remove patch =patch =target~",
	"edit remove buildmetadata =metadata",
	"edit fix",
	"edit fix --vars~",
	"localize . localized --no-verify~",
	"localize . localized --scope=.~",
	"create --autodetect~ --recursive~ =resources~ =namespace~ --nameprefix=a-~",
	"build . -o rendered.yaml",
	"build . -o .",
}

// addCommands gives the input commands that aim at its top layer.
func (g *generator) addCommands() {
	for range dice.Pick(g.Dice, []int{1, 1, 1, 1, 2}) {
		g.options.Commands = append(g.options.Commands, g.command())
	}
	name := path.Join(g.dir, "kustomization.yaml")
	switch {
	case g.options.Commands[0][0] == "create":
		delete(g.files, name)
	case g.Chance(20):
		g.files[name] = cases.File{Data: slices.Concat([]byte("# about this\n"), g.files[name].Data, []byte("# the end\n"))}
	}
}

func (g *generator) command() (command cases.Command) {
	for word := range strings.FieldsSeq(dice.Pick(g.Dice, commandLines)) {
		word, optional := strings.CutSuffix(word, "~")
		if optional && !g.Chance(25) {
			continue
		}
		if name, isPlaceholder := strings.CutPrefix(word, "="); isPlaceholder {
			word = g.argument(name)
		}
		command = append(command, word)
	}
	return command
}

func (g *generator) argument(name string) string {
	switch name {
	case "list":
		return g.Of("component", "transformer", "generator", "configuration")
	case "generated":
		return g.Of("configmap", "secret")
	case "identity":
		return g.Of("namespace", "nameprefix", "namesuffix")
	case "path":
		return g.nearbyPath()
	case "resources":
		return "--resources=" + g.nearbyPath()
	case "key":
		return g.Of("app", "tier", "note", "example.com/owner")
	case "pair":
		return g.argument("key") + ":" + g.text()
	case "name":
		return dice.Pick(g.Dice, append(g.ofKind("ConfigMap", "Secret"), g.target())).name()
	case "source":
		return g.Of("--from-literal=a="+g.text(), "--from-literal=b="+g.word(), "--from-file="+g.nearbyPath(), "--from-env-file=data.env")
	case "namespace":
		return "--namespace=" + g.someNamespace()
	case "patch":
		return g.Of("--path=patch.yaml", "--patch="+string(yamlnode.Format(g.mergePatch(g.target()))))
	case "target":
		o := g.target()
		return g.Of("--kind="+o.kind(), "--name="+o.name(), "--label-selector=app", "--group=apps")
	case "metadata":
		return g.Of("originAnnotations", "transformerAnnotations", "managedByLabel", "originAnnotations,managedByLabel")
	case "image":
		return g.Of("", g.imageName()+"=", g.imageName()+"=") + g.Of(g.placeholder("image").Value, "*:"+g.label(), g.imageName()+":*")
	case "replicas":
		return g.target().name() + "=" + strconv.Itoa(g.Intn(4))
	}
	return g.label()
}

// nearbyPath is one of the input's files or directories, a pattern, or something that is not there.
func (g *generator) nearbyPath() string {
	name := g.pathTo(dice.Pick(g.Dice, g.files.Paths()))
	first, _, _ := strings.Cut(name, "/")
	return g.Of(name, name, first, first, "./"+first, "*.yaml", "absent.yaml", "[")
}
