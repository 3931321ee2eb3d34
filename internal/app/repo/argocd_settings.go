package repo

import (
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
)

// argoSettings is what one file says of Argo CD's build options.
type argoSettings struct {
	file    string
	options map[string]string
}

// readArgoSettings returns the files that have argocd-cm, or that set its build options.
func (r *Repo) readArgoSettings() (list []argoSettings) {
	for _, name := range r.scope().notable {
		data, _ := r.source.Read(name) // discovery has read it
		data = text.Decode(data)
		if !strings.Contains(string(data), argocd.SettingsName) && !strings.Contains(string(data), "uildOptions") {
			continue
		}
		options, hasConfigMap := argocd.SettingsIn(data)
		if hasConfigMap || len(options) > 0 {
			list = append(list, argoSettings{file: name, options: options})
		}
	}
	return list
}

// buildOptions returns Argo CD's flags for an Application, and whether the repository says what they are. Of several
// files that set them, the one nearest to the Application's root counts.
func (f *follower) buildOptions(t *Target, version string) (line string, isSet bool) {
	if configured := f.config.ArgoCD.BuildOptions; configured != nil {
		return *configured, true
	}
	key := strings.TrimSuffix(argocd.OptionsKey+"."+version, ".")
	chosen, best := "", -1
	for _, settings := range f.argoSettings() {
		other, sets := settings.options[key]
		near := nearness(t.origin, settings.file)
		switch {
		case !sets || near < best:
		case near > best:
			line, chosen, best = other, settings.file, near
		case other != line:
			f.warnf("%s and %s differ in %s, and the first is used; `argocd.buildOptions` in %s decides",
				tree.Rel(f.root, chosen), tree.Rel(f.root, settings.file), key, ConfigName)
		}
	}
	if chosen != "" {
		t.reads[chosen] = true
	}
	return line, len(f.argoSettings()) > 0
}
