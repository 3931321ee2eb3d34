package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
)

// servers has the running server of each script that has one.
var servers sync.Map

// serve asks for the password under /private/, in the URL or as the query's token.
func serve(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: serve DIR")
	}
	const password = "s3cr3t-0f-the-server"
	dir := ts.MkAbs(args[0])
	git, err := exec.LookPath("git")
	ts.Check(err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + dir, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, given, _ := r.BasicAuth()
		switch {
		case strings.HasPrefix(r.URL.Path, "/private/") && given != password && r.URL.Query().Get("token") != password:
			w.Header().Set("WWW-Authenticate", "Basic")
			w.WriteHeader(http.StatusUnauthorized)
		case strings.HasSuffix(r.URL.Path, "/info/refs") || strings.HasSuffix(r.URL.Path, "/git-upload-pack"):
			backend.ServeHTTP(w, r)
		default:
			http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
		}
	}))
	servers.Store(ts, server)
	ts.Defer(server.Close)
	ts.Setenv("SERVER", server.Listener.Addr().String())
	ts.Setenv("PASSWORD", password)
}

func unserve(ts *testscript.TestScript, _ bool, _ []string) {
	server, _ := servers.Load(ts)
	server.(*httptest.Server).Close()
}

// gitHub takes the token "writer", and refuses "reader" as it would a fork's. A comment from the script is a stranger's.
func gitHub(ts *testscript.TestScript, _ bool, _ []string) {
	dir := ts.MkAbs("comments")
	ts.Check(os.MkdirAll(dir, 0o777))
	file := func(id any) string { return filepath.Join(dir, fmt.Sprint(id, ".md")) }
	ours := map[string]bool{}
	store := func(w http.ResponseWriter, r *http.Request, id string) {
		var comment struct{ Body string }
		switch {
		case r.Header.Get("Authorization") != "Bearer writer":
			w.WriteHeader(http.StatusForbidden)
		case json.NewDecoder(r.Body).Decode(&comment) != nil || utf8.RuneCountInString(comment.Body) > 65_536:
			w.WriteHeader(http.StatusUnprocessableEntity)
		case os.WriteFile(file(id), []byte(comment.Body), 0o666) == nil:
			ours[id] = true
		}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /repos/team/deploy/issues/7/comments", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		size, _ := strconv.Atoi(r.FormValue("per_page"))
		list := []map[string]any{}
		for id := (page-1)*size + 1; id <= page*size; id++ {
			user := map[string]string{"login": "stranger", "type": "User"}
			if ours[strconv.Itoa(id)] {
				user = map[string]string{"login": "github-actions[bot]", "type": "Bot"}
			}
			if body, err := os.ReadFile(file(id)); err == nil {
				list = append(list, map[string]any{"id": id, "body": string(body), "user": user})
			}
		}
		_ = json.NewEncoder(w).Encode(list) // the client would fail
	})
	mux.HandleFunc("POST /repos/team/deploy/issues/7/comments", func(w http.ResponseWriter, r *http.Request) {
		existing, _ := os.ReadDir(dir)
		store(w, r, strconv.Itoa(len(existing)+1))
	})
	mux.HandleFunc("PATCH /repos/team/deploy/issues/comments/{id}", func(w http.ResponseWriter, r *http.Request) {
		store(w, r, r.PathValue("id"))
	})
	server := httptest.NewServer(mux)
	ts.Defer(server.Close)
	event := ts.MkAbs("event.json")
	ts.Check(os.WriteFile(event, []byte(`{"pull_request": {"number": 7, "head": {"sha": "0123456789abcdef"}}}`), 0o666))
	for name, value := range map[string]string{
		"GITHUB_API_URL": server.URL, "GITHUB_REPOSITORY": "team/deploy", "GITHUB_EVENT_PATH": event, "GITHUB_TOKEN": "writer",
	} {
		ts.Setenv(name, value)
	}
}
