package cases

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// servedDir holds, among an input's files, those that are served and not written to its directory.
const servedDir = "served/"

// Served is what stands in for the network during one operation. Each From is a path under served/.
type Served struct {
	Repositories []Repository      `yaml:"repositories,omitempty" json:"repositories,omitempty"`
	Files        []ServedFile      `yaml:"files,omitempty" json:"files,omitempty"`
	Charts       []ChartRepository `yaml:"charts,omitempty" json:"charts,omitempty"`
}

// Repository is a git repository. It answers over HTTP and HTTPS, with and without ".git".
type Repository struct {
	URL string `yaml:"url" json:"url"`
	// Also lists the SSH and file URLs that reach it, as git is given them.
	Also []string `yaml:"also,omitempty" json:"also,omitempty"`
	// DefaultBranch holds the last commit. It is "main" if empty.
	DefaultBranch string `yaml:"defaultBranch,omitempty" json:"defaultBranch,omitempty"`
	// Delay is how long git waits for the first answer of each fetch.
	Delay time.Duration `yaml:"delay,omitempty" json:"delay,omitempty"`
	// Commits are its history, the oldest first.
	Commits []Commit `yaml:"commits" json:"commits"`
}

// Commit is one state of a Repository.
type Commit struct {
	// From is the directory that holds all of its files.
	From     string   `yaml:"from" json:"from"`
	Tags     []string `yaml:"tags,omitempty,flow" json:"tags,omitempty"`
	Branches []string `yaml:"branches,omitempty,flow" json:"branches,omitempty"`
	// Submodules maps a path to the URL of an earlier Repository, at its last commit.
	Submodules map[string]string `yaml:"submodules,omitempty" json:"submodules,omitempty"`
	// ID states the commit's hash, for an input that names it. A wrong one is an error that gives the right one.
	ID string `yaml:"id,omitempty" json:"id,omitempty"`
}

// ServedFile is the answer to one URL, whatever its query.
type ServedFile struct {
	URL string `yaml:"url" json:"url"`
	// From is the body, if there is one.
	From string `yaml:"from,omitempty" json:"from,omitempty"`
	// Status is 200 if it is zero, or 302 with a Redirect.
	Status   int    `yaml:"status,omitempty" json:"status,omitempty"`
	Redirect string `yaml:"redirect,omitempty" json:"redirect,omitempty"`
}

// ChartRepository is a Helm repository with an index or, if its URL starts with oci://, a registry.
type ChartRepository struct {
	URL string `yaml:"url" json:"url"`
	// From lists directories that each hold a version of a chart.
	From []string `yaml:"from,flow" json:"from"`
}

// Split returns the files that are written to the input's directory, and those that are served.
func (in Input) Split() (local, served Tree) {
	if in.Options.Served == nil {
		return in.Files, nil
	}
	local = maps.Clone(in.Files)
	maps.DeleteFunc(local, func(name string, _ File) bool { return strings.HasPrefix(name, servedDir) })
	return local, tree.Under(in.Files, path.Clean(servedDir))
}

func (s *Served) urls() (urls []string) {
	for _, r := range s.Repositories {
		urls = append(urls, r.URL)
	}
	for _, f := range s.Files {
		urls = append(urls, f.URL)
	}
	for _, c := range s.Charts {
		urls = append(urls, c.URL)
	}
	return urls
}

// Hosts lists the names under which something is served, without ports.
func (s *Served) Hosts() (hosts []string) {
	for _, address := range s.urls() {
		if u, err := url.Parse(address); err == nil && !slices.Contains(hosts, u.Hostname()) {
			hosts = append(hosts, u.Hostname())
		}
	}
	return hosts
}

var (
	// A host is a domain name, since Go's HTTP client goes past a proxy for localhost and its addresses.
	servedURL = regexp.MustCompile(`^(https?|oci)://([a-z0-9-]+\.)+[a-z]{2,}(:\d+)?(/[^?#\s]*)?$`)
	// No real directory may be named, since releases before v4 copy what a file URL names without asking git.
	otherGitURL = regexp.MustCompile(`^(ssh://|gh:|file://([\w.-]+@)?/served/|[\w.-]+@)\S+$`)
	refName     = regexp.MustCompile(`^\w[\w./+-]*$`)
	// remoteHost finds the host of a URL, or of a shorthand such as git@host:path or host/path.
	remoteHost = regexp.MustCompile(`(?i)^(?:(?:https?|ssh|oci)://(?:[\w.:-]+@)?([\w.-]+)(?::\d+)?(?:/|$)|(?:[\w.-]+@)?([\w-]+\.[\w.-]+)[:/])`)
)

// Reaches reports whether fetching a remote, as an input spells it, can end only at what is served.
// A nil Served reaches nothing.
func (s *Served) Reaches(remote string) bool {
	// One step up from a clone is still the run's private directory.
	if s == nil || strings.Count(remote, "..") > 1 {
		return false
	}
	remote = strings.TrimPrefix(remote, "git::")
	if host := remoteHost.FindStringSubmatch(remote); host != nil && slices.Contains(s.Hosts(), strings.ToLower(host[1]+host[2])) {
		return true
	}
	return slices.ContainsFunc(s.Repositories, func(r Repository) bool {
		return slices.ContainsFunc(r.Also, func(other string) bool { return strings.HasPrefix(remote, other) && !strings.Contains(remote, "..") })
	})
}

func (s *Served) validate() error {
	if s == nil {
		return nil
	}
	urls := s.urls()
	if len(urls) == 0 {
		return errors.New("served: lists no repositories, files or charts")
	}
	var f faults
	for i, address := range urls {
		isLocal := strings.Contains(address, "localhost")
		f.when(!servedURL.MatchString(address) || isLocal, "", "%q is not a URL such as https://example.com/path", address)
		isChart := slices.ContainsFunc(s.Charts, func(c ChartRepository) bool { return c.URL == address })
		f.when(strings.HasPrefix(address, "oci:") && !isChart, "", "%s: only charts are served from a registry", address)
		f.when(slices.Contains(urls[:i], address), "", "%s is given twice", address)
	}
	for i, r := range s.Repositories {
		r.validate(&f, urls[:i])
	}
	for _, file := range s.Files {
		leaves := file.Redirect != "" && (!servedURL.MatchString(file.Redirect) || !s.Reaches(file.Redirect))
		f.when(leaves, "", "%s redirects to %q, whose host is not served", file.URL, file.Redirect)
		f.when(file.Status != 0 && (file.Status < 200 || file.Status > 599), "", "%s: the status must lie between 200 and 599", file.URL)
	}
	if f.first != nil {
		return errors.New("served: " + f.first.cause)
	}
	return nil
}

func (r Repository) validate(f *faults, earlier []string) {
	f.when(len(r.Commits) == 0, "", "%s has no commits", r.URL)
	f.when(r.Delay < 0 || r.Delay > maxTimeout, "", "%s: the delay must lie between 0 and %s", r.URL, maxTimeout)
	for _, other := range r.Also {
		f.when(!otherGitURL.MatchString(other), "", "also: %q does not start with ssh://, gh:, USER@ or file:///served/", other)
	}
	refs := strings.Fields(r.DefaultBranch)
	f.when(len(refs) > 1, "", "%q is not the name of a branch or tag", r.DefaultBranch)
	for _, commit := range r.Commits {
		refs = slices.Concat(refs, commit.Tags, commit.Branches)
		for _, dir := range sortedKeys(commit.Submodules) {
			f.when(!refName.MatchString(dir) || tree.CheckPath(dir) != nil, "", "%q is not a plain path for a submodule", dir)
			f.when(!slices.Contains(earlier, commit.Submodules[dir]), "", "the submodule %s is not the URL of an earlier repository", dir)
		}
	}
	for _, ref := range refs {
		f.when(!refName.MatchString(ref), "", "%q is not the name of a branch or tag", ref)
	}
}

// checkFiles requires that every From is among the served files.
func (s *Served) checkFiles(served Tree) error {
	if s == nil {
		return nil
	}
	var needed []string
	for _, r := range s.Repositories {
		for _, commit := range r.Commits {
			if len(tree.Under(served, commit.From)) == 0 {
				return fmt.Errorf("the case has no file under %s%s/", servedDir, commit.From)
			}
		}
	}
	for _, file := range s.Files {
		if file.From != "" {
			needed = append(needed, file.From)
		}
	}
	for _, charts := range s.Charts {
		for _, dir := range charts.From {
			needed = append(needed, dir+"/Chart.yaml")
		}
	}
	for _, name := range needed {
		if _, exists := served[name]; !exists {
			return fmt.Errorf("the case needs a file named %q", servedDir+name)
		}
	}
	return nil
}
