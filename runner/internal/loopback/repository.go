package loopback

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/exec/git"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// The services of git's HTTP protocol, in the order in which a fetch asks for them.
const (
	listRefs   = "/info/refs"
	uploadPack = "/git-upload-pack"
)

// repository is a bare git repository on disk.
type repository struct {
	dir, head string
	delay     time.Duration
}

func repositoryKey(place string) string {
	return strings.TrimSuffix(strings.TrimSuffix(place, "/"), ".git")
}

func (s *Server) addRepository(ctx context.Context, parent string, r cases.Repository, files cases.Tree) error {
	history := make([]git.Commit, len(r.Commits))
	for i, commit := range r.Commits {
		history[i] = git.Commit{Files: tree.Under(files, commit.From), Tags: commit.Tags, Branches: commit.Branches}
		for dir, url := range commit.Submodules {
			head := s.repositories[repositoryKey(place(url))].head
			history[i].Submodules = append(history[i].Submodules, git.Submodule{Path: dir, URL: url, Commit: head})
		}
	}
	dir := filepath.Join(parent, "repository-"+strconv.Itoa(len(s.repositories)))
	ids, err := git.Create(ctx, dir, cmp.Or(r.DefaultBranch, "main"), history)
	if err != nil {
		return fmt.Errorf("served: %s: %w", r.URL, err)
	}
	for i, commit := range r.Commits {
		if commit.ID != "" && commit.ID != ids[i] {
			return fmt.Errorf("served: %s: the commit from %s has the id %s, not %s", r.URL, commit.From, ids[i], commit.ID)
		}
	}
	s.repositories[repositoryKey(place(r.URL))] = repository{dir: dir, head: ids[len(ids)-1], delay: r.Delay}
	return nil
}

// serve hands a request to git's own server.
func (repo repository) serve(w http.ResponseWriter, r *http.Request, service string) {
	if service == listRefs {
		select {
		case <-time.After(repo.delay):
		case <-r.Context().Done():
			return
		}
	}
	program, _ := exec.LookPath("git") // it made the repository
	r.URL.Path = service
	backend := cgi.Handler{
		Path: program, Args: []string{"http-backend"}, Dir: repo.dir, Stderr: io.Discard, Logger: log.New(io.Discard, "", 0),
		Env: []string{"GIT_PROJECT_ROOT=" + repo.dir, "GIT_HTTP_EXPORT_ALL=1", "GIT_CONFIG_NOSYSTEM=1"},
	}
	backend.ServeHTTP(w, r)
}

// otherURLs returns the variables that make git fetch each SSH and file URL from its repository's HTTP URL.
func otherURLs(repositories []cases.Repository) (env []string) {
	n := 0
	for _, r := range repositories {
		for _, other := range r.Also {
			env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=url.%s.insteadOf", n, repositoryKey(r.URL)))
			env = append(env, fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", n, other))
			n++
		}
	}
	return append(env, fmt.Sprint("GIT_CONFIG_COUNT=", n))
}
