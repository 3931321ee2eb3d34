// Package remotes reads the addresses of remote bases, files and charts, and finds the copies that a lock file pins.
// It fetches nothing.
package remotes

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Repository is a remote base, taken apart as kustomize does.
type Repository struct {
	// URL is what git is given. It may hold credentials.
	URL string
	// Dir is the directory in the repository, and Ref the branch, tag or commit, or "" for the default branch.
	Dir, Ref     string
	NoSubmodules bool
}

var (
	// start matches up to the repository's path: a URL, git's user@host: form, or GitHub's host alone.
	start  = regexp.MustCompile(`(?i)^(?:file://|(?:https?|ssh)://[^/]+/|[a-z][\w.-]*@[\w.-]+[:/]|github\.com[:/])`)
	gitHub = regexp.MustCompile(`(?i)^(?:(https?|ssh)://)?([a-z][a-z0-9-]*@)?github\.com[:/]`)
	// The ways to mark where a repository's path ends, in the order in which kustomize tries them.
	ends = []*regexp.Regexp{
		regexp.MustCompile(`^(.*?_git/[^/]*)(.*)$`),
		regexp.MustCompile(`^(.*?)//(.*)$`),
		regexp.MustCompile(`^(.*?\.git)(.*)$`),
	}
	ownerAndName = regexp.MustCompile(`^([^/]+(?:/[^/]+)?)(.*)$`)
)

// ParseRepository reads the address of a remote base.
func ParseRepository(address string) (Repository, error) {
	location, query, _ := strings.Cut(address, "?")
	values, _ := url.ParseQuery(query) // kustomize passes over what it cannot read
	submodules, err := strconv.ParseBool(values.Get("submodules"))
	r := Repository{Ref: cmp.Or(values.Get("ref"), values.Get("version")), NoSubmodules: err == nil && !submodules}
	if strings.HasPrefix(strings.ToLower(location), "git::") {
		location = location[len("git::"):]
	}
	host, rest := splitHost(location)
	name := rest
	markers := ends
	if !strings.EqualFold(host, "file://") {
		markers = append(slices.Clip(ends), ownerAndName)
	}
	if i := slices.IndexFunc(markers, func(m *regexp.Regexp) bool { return m.MatchString(rest) }); i >= 0 {
		parts := markers[i].FindStringSubmatch(rest)
		name, r.Dir = parts[1], parts[2]
	}
	r.URL, r.Dir = host+name, path.Clean(strings.TrimLeft(r.Dir, "/"))
	switch {
	case host == "" || name == "":
		return r, fmt.Errorf("%s is not the address of a git repository", Shown(address))
	case r.Dir == ".." || strings.HasPrefix(r.Dir, "../"):
		return r, fmt.Errorf("%s names a directory outside its repository", Shown(address))
	case strings.HasPrefix(r.Ref, "-") || strings.ContainsAny(r.Ref, ":*^ \n"):
		return r, fmt.Errorf("%s: %q is not a branch, tag or commit", Shown(address), r.Ref)
	}
	return r, nil
}

// splitHost returns what comes before a repository's path, as git is given it, and the rest.
func splitHost(location string) (host, rest string) {
	parts := gitHub.FindStringSubmatch(location)
	if parts == nil {
		host = start.FindString(location)
		return host, location[len(host):]
	}
	rest = location[len(parts[0]):]
	if user := parts[2]; user != "" || strings.EqualFold(parts[1], "ssh") {
		return user + "github.com:", rest
	}
	return "https://github.com/", rest
}

var (
	userinfo = regexp.MustCompile(`(?i)\b((?:https?|oci)://)[^/\s]*@`)
	// The user of an SSH URL is no credential, and a fetch needs it.
	sshPassword = regexp.MustCompile(`(?i)\b((?:ssh|git)://[^/:@\s]*):[^/\s]*@`)
	parameter   = regexp.MustCompile(`([?&])([^=&\s"']+)=[^&\s"']*`)
)

// Public returns an address without its user, password and query.
func Public(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return Shown(address)
}

// Shown returns any text without what may be credentials in its URLs: their user and password, and the values in their
// queries other than kustomize's own.
func Shown(text string) string {
	text = sshPassword.ReplaceAllString(userinfo.ReplaceAllString(text, "$1"), "$1@")
	return parameter.ReplaceAllStringFunc(text, func(pair string) string {
		parts := parameter.FindStringSubmatch(pair)
		if slices.Contains([]string{"ref", "version", "timeout", "submodules"}, parts[2]) {
			return pair
		}
		return parts[1] + parts[2] + "=…"
	})
}

var beforePath = regexp.MustCompile(`^(?:[a-z+]+://(?:[^/]*@)?([^/:]*)(?::\d*)?|(?:[^/@]*@)?([^/:]+):)/?`)

// Identity is equal for the spellings of one repository's URL: over SSH or HTTPS, with or without ".git".
func Identity(address string) string {
	address = beforePath.ReplaceAllString(strings.ToLower(strings.TrimSpace(address)), "$1$2/")
	return strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
}
