package engines

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"
)

// bundle is a range of a product's releases that ship one kustomize. A bound without a patch number
// covers every patch, and last is left out if it is the same as first.
type bundle struct{ first, last, kustomize string }

// kubectlBundles follows the go.mod of k8s.io/kubectl. Up to 1.23 the binary itself does not say.
var kubectlBundles = []bundle{
	{first: "1.14", last: "1.20", kustomize: "v2.0.3"},
	{first: "1.21.0", kustomize: "v4.0.5"},
	{first: "1.21.1", last: "1.21", kustomize: "v4.1.2"},
	{first: "1.22", kustomize: "v4.2.0"},
	{first: "1.23", kustomize: "v4.4.1"},
	{first: "1.24", kustomize: "v4.5.4"},
	{first: "1.25", last: "1.26", kustomize: "v4.5.7"},
	{first: "1.27", kustomize: "v5.0.1"},
	{first: "1.28", last: "1.30", kustomize: "v5.0.4-0.20230601165947-6ce0bf390ce3"},
	{first: "1.31", kustomize: "v5.4.2"},
	{first: "1.32", kustomize: "v5.5.0"},
	{first: "1.33", kustomize: "v5.6.0"},
	{first: "1.34", last: "1.35", kustomize: "v5.7.1"},
	{first: "1.36", last: "1.37", kustomize: "v5.8.1"},
}

// argoBundles follows hack/tool-versions.sh at each Argo CD tag.
var argoBundles = []bundle{
	{first: "1.6", last: "1.7", kustomize: "v3.6.1"},
	{first: "1.8", kustomize: "v3.8.1"},
	{first: "2.0", kustomize: "v3.9.4"},
	{first: "2.1", last: "2.2", kustomize: "v4.2.0"},
	{first: "2.3", last: "2.4", kustomize: "v4.4.1"},
	{first: "2.5", last: "2.6", kustomize: "v4.5.7"},
	{first: "2.7", kustomize: "v5.0.1"},
	{first: "2.8", kustomize: "v5.1.0"},
	{first: "2.9", last: "2.11", kustomize: "v5.2.1"},
	{first: "2.12", kustomize: "v5.4.2"},
	{first: "2.13", last: "2.14", kustomize: "v5.4.3"},
	{first: "3.0", kustomize: "v5.6.0"},
	{first: "3.1", last: "3.2", kustomize: "v5.7.0"},
	{first: "3.3.0", kustomize: "v5.8.0"},
	{first: "3.3.1", last: "3.5", kustomize: "v5.8.1"},
}

// argoHelms follows the same file. Each row has the first release of Argo CD that ships a helm.
var argoHelms = [][2]string{
	{"1.6.0", "3.2.0"}, {"1.8.0", "3.4.1"}, {"2.0.0", "3.5.1"}, {"2.1.0", "3.6.0"}, {"2.2.0", "3.7.1"}, {"2.3.0", "3.8.0"},
	{"2.4.0", "3.8.1"}, {"2.5.0", "3.10.1"}, {"2.5.5", "3.10.3"}, {"2.7.0", "3.11.2"}, {"2.8.0", "3.12.1"}, {"2.9.2", "3.13.2"},
	{"2.10.0", "3.14.0"}, {"2.10.2", "3.14.2"}, {"2.10.4", "3.14.3"}, {"2.10.10", "3.14.4"}, {"2.11.0", "3.14.3"},
	{"2.11.1", "3.14.4"}, {"2.12.0", "3.15.2"}, {"2.13.0", "3.15.4"}, {"2.14.0", "3.16.3"}, {"3.0.0", "3.17.1"},
	{"3.1.0", "3.18.4"}, {"3.3.0", "3.19.4"}, {"3.5.0", "4.2.1"},
}

// fluxBundles follows the go.mod of Flux's kustomize-controller, which links kustomize/api. Each row
// names the kustomize release that was built on the same api.
var fluxBundles = []bundle{
	{first: "0.27", last: "0.35", kustomize: "v4.5.7"},
	{first: "1.0", last: "1.1", kustomize: "v5.0.3"},
	{first: "1.2", kustomize: "v5.3.0"},
	{first: "1.3", kustomize: "v5.4.0"},
	{first: "1.4", kustomize: "v5.4.3"},
	{first: "1.5", last: "1.6", kustomize: "v5.6.0"},
	{first: "1.7", kustomize: "v5.7.1"},
	{first: "1.8", last: "1.9", kustomize: "v5.8.1"},
}

const (
	argoProduct = "Argo CD"
	fluxProduct = "Flux kustomize-controller"
)

// bundledIn returns the kustomize in a product's release, or "" if the table lacks that release.
func bundledIn(table []bundle, version string) string {
	version = latestPatch(version)
	for _, b := range table {
		if semver.Compare("v"+b.first, version) <= 0 && semver.Compare(version, latestPatch("v"+cmp.Or(b.last, b.first))) <= 0 {
			return b.kustomize
		}
	}
	return ""
}

// latestPatch lets a minor release stand for its latest patch.
func latestPatch(version string) string {
	if strings.Count(version, ".") == 1 {
		return version + ".999"
	}
	return version
}

// bundledInKubectl ignores a suffix such as -eks-1 or -rc.0.
func bundledInKubectl(version string) string {
	return bundledIn(kubectlBundles, releaseVersion.FindString(version))
}

// BundledBy names the releases of kubectl, Argo CD and Flux that ship a kustomize release, as in
// "Argo CD 2.5–2.6".
func BundledBy(kustomizeVersion string) []string {
	var labels []string
	add := func(product string, table []bundle) {
		for _, b := range table {
			if b.kustomize == kustomizeVersion {
				labels = append(labels, product+" "+strings.TrimSuffix(b.first+"–"+b.last, "–"))
			}
		}
	}
	add("kubectl", kubectlBundles)
	add(argoProduct, argoBundles)
	add(fluxProduct, fluxBundles)
	return labels
}

// Bundled is the kustomize inside a release of Argo CD or Flux.
type Bundled struct {
	// Product is the release in words: "Argo CD 2.14".
	Product string
	// Engine is the kustomize release, as Open takes it.
	Engine string
	// Unrestricted says that the product builds without the load restrictor.
	Unrestricted bool
}

// Helm is the version of helm that a release of Argo CD ships. It is "" for any other product.
func (b Bundled) Helm() (helm string) {
	version, isArgo := strings.CutPrefix(b.Product, argoProduct+" ")
	for _, row := range argoHelms {
		if isArgo && semver.Compare("v"+row[0], latestPatch("v"+version)) <= 0 {
			helm = "v" + row[1]
		}
	}
	return helm
}

// Flux is the release of Flux that the product is, or that ships it, as in "v2.4". It is "" for any other product.
func (b Bundled) Flux() string {
	version, isController := strings.CutPrefix(b.Product, fluxProduct+" ")
	if !isController {
		version = strings.TrimPrefix(b.Product, "Flux ")
	}
	return strings.Replace(semver.MajorMinor("v"+version), "v1.", "v2.", 1)
}

// Unbundle looks up the kustomize in argocd@v2.14, flux@v2.4 or kustomize-controller@v1.4; a patch
// number may follow. It returns nil for any other spec. That includes flux@v1.41.0, which is the
// engine made of Flux's own library.
func Unbundle(spec string) (*Bundled, error) {
	name, version, _ := strings.Cut(spec, "@")
	version = "v" + strings.TrimPrefix(version, "v")
	product, table, lookup := fluxProduct, fluxBundles, version
	switch {
	case !strings.Contains(spec, "@"):
		return nil, nil
	case name == "argocd":
		product, table = argoProduct, argoBundles
	case name == "flux" && semver.Major(version) == "v2":
		product, lookup = "Flux", "v1"+version[len("v2"):] // Flux 2.N ships the controller's 1.N
	case name != "flux" && name != "kustomize-controller":
		return nil, nil
	}
	if !semver.IsValid(version) || !strings.Contains(version, ".") {
		return nil, fmt.Errorf("%s: give a release such as argocd@v2.14 or flux@v2.4", spec)
	}
	if kustomize := bundledIn(table, lookup); kustomize != "" {
		return &Bundled{Product: product + " " + version[1:], Engine: "kustomize@" + kustomize, Unrestricted: name != "argocd"}, nil
	}
	if name == "flux" && product == fluxProduct && semver.Canonical(version) == version {
		return nil, nil
	}
	return nil, fmt.Errorf("%s: which kustomize %s %s ships is not known here; name that kustomize, as in kustomize@v5.8.1",
		spec, product, version[1:])
}
