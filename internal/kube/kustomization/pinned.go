package kustomization

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/kube/remotes"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

// This file puts pinned copies in the place of remote inputs. A copy lies beside the kustomization that names it, where
// the load restrictor allows it, and the address is replaced by its path. A chart lies where kustomize would pull it to.

// remotesDir holds the copies, in a directory that names any.
const remotesDir = ".kustcheck-remote"

// deepestRemote ends a cycle of remote bases, each of which would get a new copy.
const deepestRemote = 10

// remote records something that the build would fetch. It returns the copy on Disk and its pin, or "".
func (s *scanner) remote(r remotes.Remote) (copied string, pin remotes.Pin, dir string) {
	s.Wanted = append(s.Wanted, r)
	pin, dir, pinned := s.pins.Find(r)
	if pinned && s.pins.Has(pin) {
		copied, err := tree.DiskPath(s.pins.Place(pin))
		s.fail(err)
		return copied, pin, dir
	}
	if pinned {
		s.Unpulled = append(s.Unpulled, pin.Key)
	}
	s.Remotes = appendNew(s.Remotes, r.Address)
	return "", pin, ""
}

var plainName = regexp.MustCompile(`^\w[\w.+-]*$`)

// localize returns the path that stands for a remote reference of a file, or "" if there is no copy.
func (s *scanner) localize(ref Reference, file, dir string) string {
	if strings.Count(dir, remotesDir) > deepestRemote {
		s.fail(fmt.Errorf("remote bases name each other more than %d deep, at %s", deepestRemote, remotes.Shown(ref.Path)))
	}
	if s.err != nil {
		return ""
	}
	copied, pin, inside := s.remote(remotes.Remote{Address: ref.Path, Base: ref.Role.Builds()})
	if copied == "" {
		return ""
	}
	// The name follows from the address and not from the content, since an annotation of origin shows it.
	mount := path.Join(remotesDir, pin.Slug())
	local := path.Join(mount, inside)
	if pin.Kind == remotes.File {
		name := path.Base(pin.URL) // a generator makes a key of it
		if !plainName.MatchString(name) {
			name = "file"
		}
		mount = path.Join(mount, name)
		local = mount
	}
	s.overlay.Mounts[path.Join(dir, mount)] = copied
	if s.localized[file] == nil {
		s.localized[file] = map[string]string{}
	}
	s.localized[file][ref.Path] = local
	return local
}

// pullChart puts the copy of a chart, if there is one, where old and new releases look for it.
func (s *scanner) pullChart(ref Reference, dir string) {
	copied, _, _ := s.remote(remotes.Remote{Address: ref.Repo, Chart: ref.Name, Version: ref.Version})
	for _, name := range []string{ref.Path, ref.Fallback} {
		if target, err := tree.Resolve(s.src, path.Join(dir, name), nil); err != nil && copied != "" && name != "" {
			s.overlay.Mounts[target] = copied
		}
	}
}

// confine keeps a remote base within its repository, as kustomize does. Its copy could reach the user's own files.
func (s *scanner) confine(ref Reference, dir, target string) {
	if clone := s.overlay.MountOf(dir); clone != "" && !tree.Within(clone, target) && !strings.Contains(ref.Path, "\n") {
		s.fail(fmt.Errorf("a remote base names %s, which lies outside its repository", ref.Path))
	}
}

// IsPinned reports whether a name lies in the copy of a remote input.
func (r *Reach) IsPinned(name string) bool { return r.overlay.MountOf(name) != "" }

// NotPulled returns the error for a build whose pinned inputs are not all in the cache, or nil. Such a build is not
// given the network instead, which may have other bytes by now.
func (r *Reach) NotPulled() error {
	if len(r.Unpulled) == 0 {
		return nil
	}
	return fmt.Errorf("%s is pinned, and not in the cache; `kustcheck pull` restores it", r.Unpulled[0])
}

// withPaths returns a kustomization or plugin configs with paths in the place of addresses.
func withPaths(data []byte, paths map[string]string) []byte {
	docs := documents(data)
	replaceAddresses(yamlnode.List(docs...), paths)
	return yamlnode.Format(docs...)
}

// replaceAddresses edits the fields that name files, and so leaves an annotation with the same URL alone.
func replaceAddresses(root *yaml.Node, paths map[string]string) (replaced bool) {
	for _, doc := range root.Content {
		var named references
		named.fromKustomization(doc)
		named.fromPluginConfig(doc)
		for _, n := range named.nodes {
			key, address, keyed := strings.Cut(n.Value, "=")
			inline := yamlnode.Embedded(n)
			switch {
			case paths[n.Value] != "":
				n.Value = paths[n.Value]
			case keyed && paths[address] != "":
				n.Value = key + "=" + paths[address]
			case inline != nil && replaceAddresses(inline, paths):
				n.Value = string(yamlnode.Format(inline.Content...))
			default:
				continue
			}
			replaced = true
		}
		replaced = replaceAddresses(yamlnode.List(yamlnode.All(doc, "items")...), paths) || replaced
	}
	return replaced
}
