package build

import (
	"encoding/json"
	"slices"

	"sigs.k8s.io/kustomize/api/builtins" //nolint:staticcheck // the only public names of the two transformers
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
)

// appender is a stock patch transformer whose JSON patch is completed, for each target that needs
// it, with the operations that create missing lists. Where no target does, it is the stock one.
type appender struct {
	stock    resmap.TransformerPlugin
	newStock func() resmap.TransformerPlugin
	helpers  *resmap.PluginHelpers
	target   *types.Selector
	// textField is where the stock transformer's config takes an inline patch.
	textField string
	patch     jsonPatch
}

func (a *appender) Config(helpers *resmap.PluginHelpers, config []byte) error {
	if err := a.stock.Config(helpers, config); err != nil {
		return err
	}
	var text string
	switch configured := a.stock.(type) {
	case *builtins.PatchJson6902TransformerPlugin:
		a.target, a.textField, text = configured.Target, "jsonOp", configured.JsonOp
	case *builtins.PatchTransformerPlugin:
		a.target, a.textField, text = configured.Target, "patch", configured.Patch
		if text == "" {
			loaded, err := helpers.Loader().Load(configured.Path)
			if err != nil {
				return err
			}
			text = string(loaded)
		}
	}
	a.helpers = helpers
	a.patch, _ = decodeJSONPatch(text) // a strategic merge patch has no appends
	return nil
}

func (a *appender) Transform(resources resmap.ResMap) error {
	if a.target == nil || !slices.ContainsFunc(a.patch, isAppend) {
		return a.stock.Transform(resources)
	}
	targets, err := resources.Select(*a.target)
	if err != nil {
		return a.stock.Transform(resources) // for its wording of the error
	}
	patches := make([]jsonPatch, len(targets))
	completed := false
	for i, target := range targets {
		if patches[i], err = a.patch.creatingLists(target); err != nil {
			return err
		}
		completed = completed || len(patches[i]) > len(a.patch)
	}
	if !completed {
		return a.stock.Transform(resources)
	}
	for i, target := range targets {
		if err := a.applyTo(target, patches[i]); err != nil {
			return err
		}
	}
	return nil
}

// applyTo has a stock transformer patch one resource, so that it does its own bookkeeping of names.
func (a *appender) applyTo(target *resource.Resource, patch jsonPatch) error {
	text, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	config, err := json.Marshal(map[string]any{"target": a.target, a.textField: string(text)})
	if err != nil {
		return err
	}
	transformer := a.newStock()
	if err := transformer.Config(a.helpers, asciiOnly(config)); err != nil {
		return err
	}
	alone := resmap.New()
	if err := alone.Append(target); err != nil {
		return err
	}
	return transformer.Transform(alone)
}
