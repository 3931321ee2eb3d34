// Package loopback stands in for the network during one operation. It is a proxy on the loopback interface that
// answers every request itself, so an input can name hosts as real ones do, and no port shows in its output.
package loopback

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
)

// Server serves one input's remotes until it is closed.
type Server struct {
	// Env makes git, helm and kustomize use the server, trust it, and use nothing else.
	Env []string

	pages        map[string]page
	repositories map[string]repository
	tunnels      *tunnels
	http         *http.Server
}

// page is the answer to one URL.
type page struct {
	status int
	header http.Header
	body   []byte
}

// Start serves what is declared, from files. It keeps its own files in the empty directory dir.
func Start(ctx context.Context, dir string, served cases.Served, files cases.Tree) (*Server, error) {
	s := &Server{pages: map[string]page{}, repositories: map[string]repository{}}
	for _, f := range served.Files {
		s.addFile(f, files[f.From].Data)
	}
	for _, charts := range served.Charts {
		if err := s.addCharts(charts, files); err != nil {
			return nil, err
		}
	}
	for _, r := range served.Repositories {
		if err := s.addRepository(ctx, dir, r, files); err != nil {
			return nil, err
		}
	}
	certificate := filepath.Join(dir, "certificate.pem")
	var err error
	if s.tunnels, err = newTunnels(certificate, served.Hosts()); err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s.Env = append(otherURLs(served.Repositories), "GIT_ALLOW_PROTOCOL=http:https", "GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0",
		"GIT_SSL_CAINFO="+certificate, "SSL_CERT_FILE="+certificate, "SSL_CERT_DIR="+dir, "NO_PROXY=", "no_proxy=")
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		s.Env = append(s.Env, name+"=http://"+listener.Addr().String())
	}
	s.http = &http.Server{Handler: s, ErrorLog: log.New(io.Discard, "", 0)}
	// Serve always ends with an error, when Close is called.
	go func() { _ = s.http.Serve(listener) }()
	go func() { _ = s.http.Serve(s.tunnels) }()
	return s, nil
}

// Close ends every connection.
func (s *Server) Close() error { return errors.Join(s.http.Close(), s.tunnels.Close()) }

func (s *Server) addFile(f cases.ServedFile, body []byte) {
	p := page{status: cmp.Or(f.Status, http.StatusOK), body: body}
	if f.Redirect != "" {
		p.status = cmp.Or(f.Status, http.StatusFound)
		p.header = http.Header{"Location": {f.Redirect}}
	}
	s.pages[place(f.URL)] = p
}

// place is a declared URL without its scheme, which a request may choose.
func place(address string) string {
	u, _ := url.Parse(address) // the options were validated
	return u.Host + u.Path
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodConnect {
		s.tunnels.open(w)
		return
	}
	asked := r.Host + r.URL.Path
	if p, found := s.pages[asked]; found {
		maps.Copy(w.Header(), p.header)
		w.WriteHeader(p.status)
		_, _ = w.Write(p.body) // a client may hang up
		return
	}
	for _, service := range []string{listRefs, uploadPack} {
		if name, asks := strings.CutSuffix(asked, service); asks {
			if repository, found := s.repositories[repositoryKey(name)]; found {
				repository.serve(w, r, service)
				return
			}
		}
	}
	http.NotFound(w, r)
}
