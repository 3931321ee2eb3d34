package engines

import (
	"context"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/kustomization"
)

// Product returns the release of Argo CD or Flux that Open takes spec for, or nil. It is Unbundle less
// the spellings of adapters: argocd@v3.2.12 is Argo CD's diff code, and flux@v1.7.0 Flux's library.
func Product(spec string) (*Bundled, error) {
	name, version, isNeighbour := neighbour(spec)
	isFluxRelease := name == "flux" && semver.Major(version) == "v2"
	if isNeighbour && !isFluxRelease && semver.Canonical(version) == version {
		return nil, nil
	}
	return Unbundle(spec)
}

// String says which kustomize stands for the product.
func (b Bundled) String() string {
	if b.Unrestricted {
		return b.Product + " builds as " + b.Engine + " does without the load restrictor"
	}
	return b.Product + " ships " + b.Engine
}

// describe gives Flux a name of its own, since its results must never pass for those of its kustomize.
func (b Bundled) describe(spec string) Info {
	info := Describe(b.Engine)
	if b.Unrestricted {
		name, version, _ := strings.Cut(spec, "@")
		info.Name, info.Unrestricted = name+"@v"+strings.TrimPrefix(version, "v"), true
	}
	return info
}

func (o Opener) openProduct(ctx context.Context, spec string, product *Bundled) (Engine, error) {
	engine, err := o.openRelease(ctx, product.Engine)
	if err != nil || !product.Unrestricted {
		return engine, err
	}
	return unrestricted{Engine: engine, name: Describe(spec).Name}, nil
}

// unrestricted is a kustomize whose load restrictor is off unless a request asks for it.
type unrestricted struct {
	Engine
	name string
}

func (u unrestricted) Info() Info {
	info := u.Engine.Info()
	info.Name, info.Unrestricted = u.name, true
	return info
}

func (u unrestricted) Run(ctx context.Context, request Request) (Response, error) {
	if request.Operation != cases.Build || request.Options.LoadRestrictor != "" {
		return u.Engine.Run(ctx, request)
	}
	// The caller counted on the restrictor to keep the build within its own files.
	root, err := tree.DiskPath(request.Root)
	if err != nil {
		return Response{}, err
	}
	reach, err := kustomization.Scan(&tree.Disk{}, root+"/"+request.Dir)
	if outside := reach.Escape(root, false); outside != "" && !request.AllowRemote {
		return lacks("a load restrictor to keep it from " + outside + ", which lies outside the input"), nil
	}
	if err != nil {
		return Response{}, err
	}
	request.Options.LoadRestrictor = cases.Unrestricted
	return u.Engine.Run(ctx, request)
}

func (u unrestricted) Close() error {
	Close(u.Engine)
	return nil
}
