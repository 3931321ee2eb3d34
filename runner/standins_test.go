package runner_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/runner"
)

const (
	pod       = "{apiVersion: v1, kind: Pod, metadata: {name: p}}\n"
	wantPod   = "-- want.yaml --\n" + pod
	platform  = "https://git.example.com/team/platform"
	oneCommit = "options:\n  served:\n    repositories:\n    - url: " + platform + "\n      also: ['me@git.example.com:team/platform']\n" +
		"      commits: [{from: first, tags: [v1]%s}]\n"
	servedPod = "-- served/first/kustomization.yaml --\nresources: [pod.yaml]\n-- served/first/pod.yaml --\n" + pod
)

func listing(resource string) string {
	return "-- kustomization.yaml --\nresources: ['" + resource + "']\n"
}

// plain is an engine that was written before the optional parts of the protocol.
type plain struct{ engines.Engine }

func (plain) Info() engines.Info { return engines.Info{Name: "plain"} }

var _ = Describe("what a case serves", func() {
	served := fmt.Sprintf(oneCommit, "")
	BeforeEach(func() {
		if runtime.GOOS != "linux" {
			Skip("needs SSL_CERT_FILE")
		}
	})

	DescribeTable("is reached without --allow-remote",
		func(ctx context.Context, url string) {
			Expect(judged(ctx, engines.Library, served+listing(url)+servedPod+wantPod)).To(HaveField("Reason", ""))
		},
		Entry("over HTTPS", platform+"?ref=v1"),
		Entry("over HTTP, with .git", "http://git.example.com/team/platform.git"),
		Entry("by an SSH URL", "me@git.example.com:team/platform"),
	)

	It("is not among the case's files", func(ctx context.Context) {
		Expect(judged(ctx, engines.Library, served+listing("served/first")+servedPod+wantPod).Error).To(ContainSubstring("no such file"))
	})

	It("has the same commit hashes everywhere, and says which", func(ctx context.Context) {
		const id = "e30c33850c3daba65a24f2d3ba17bace59a85ce5"
		text := listing(platform+"?ref="+id) + servedPod + wantPod
		Expect(judged(ctx, engines.Library, fmt.Sprintf(oneCommit, ", id: "+id)+text)).To(HaveField("Reason", ""))
		_, err := new(runner.Runner).RunCase(ctx, caseOf(fmt.Sprintf(oneCommit, ", id: x")+text), openEngine(ctx, engines.Library))
		Expect(err).To(MatchError(And(HavePrefix("b.txtar: "), ContainSubstring("has the id "+id))))
	})

	DescribeTable("is skipped",
		func(ctx context.Context, programs tree.Tree) {
			dir := GinkgoT().TempDir()
			Expect(programs.Write(dir)).To(Succeed())
			GinkgoT().Setenv("PATH", dir)
			Expect(judged(ctx, engines.Library, served+listing(platform)+servedPod+wantPod)).To(
				And(HaveField("Verdict", runner.Skipped), HaveField("Reason", HavePrefix("needs git 2.31"))))
		},
		Entry("without git", tree.Tree{}),
		Entry("with an old one", tree.Tree{"git": {Data: []byte("#!/bin/sh\necho git version 2.9.5\n"), Executable: true}}),
	)

	It("is never sent to an engine that would ignore the proxy", func(ctx context.Context) {
		result, err := new(runner.Runner).RunCase(ctx, caseOf(served+listing(platform)+servedPod+wantPod), plain{})
		Expect(err).NotTo(HaveOccurred())
		Expect(result).To(And(HaveField("Verdict", runner.Unsupported), HaveField("NotRun", true)))
	})

	DescribeTable("does not open the way to anything else",
		func(ctx context.Context, text, reason string) {
			var requests atomic.Int32
			other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
			defer other.Close()
			text = strings.ReplaceAll(text, "OTHER", strings.TrimPrefix(other.URL, "http://"))
			result := judged(ctx, engines.Library, served+text+wantPod)
			Expect(result).To(And(HaveField("Verdict", runner.Skipped), HaveField("Reason", ContainSubstring(reason))))
			Expect(requests.Load()).To(BeZero())
		},
		Entry("that the case names", listing("http://OTHER/a.yaml")+servedPod, "needs the network"),
		Entry("behind a served host's name", listing("http://git.example.com:1@OTHER/a.yaml")+servedPod, "needs the network"),
		Entry("that a served file names",
			listing(platform)+"-- served/first/kustomization.yaml --\nresources: [http://OTHER/a]\n", "needs the network"),
		Entry("above a clone", listing(platform)+"-- served/first/kustomization.yaml --\nresources: [../../x]\n", "reads ../../x"),
		Entry("by a link in a clone", "files: {served/first/l: {symlink: ../../x}}\n"+listing(platform)+servedPod, "serves a link"),
	)
})

var _ = Describe("kustcheck's function", func() {
	const (
		header = "options: {plugins: true, functions: [fn, bin/docker, plugin/example.com/v1/tidy/Tidy]}\n"
		uses   = "-- kustomization.yaml --\nresources: [pod.yaml]\ntransformers: [tidy.yaml]\n-- pod.yaml --\n" + pod
		tidy   = "apiVersion: example.com/v1\nkind: Tidy\nmetadata:\n  name: tidy\n"
		copies = "spec: {patch: [{op: copy, from: /call/args, path: /items/0/args}]}\n"
		wanted = "-- want.yaml --\n{apiVersion: v1, kind: Pod, metadata: {name: p}, args: [a, b]}\n"
	)
	function := func(spec string) string {
		return tidy + "  annotations:\n    config.kubernetes.io/function: '" + spec + "'\n"
	}
	BeforeEach(func() {
		if runtime.GOOS == "windows" {
			Skip("needs a shell")
		}
	})

	DescribeTable("runs without --allow-exec",
		func(ctx context.Context, config, reason string) {
			Expect(judged(ctx, engines.Library, header+uses+"-- tidy.yaml --\n"+config+wanted).Reason).To(MatchRegexp(reason))
		},
		Entry("as an exec function", function("exec: {path: ./fn, args: [a, b]}")+copies, "^$"),
		Entry("as an exec plugin", tidy+"argsOneLiner: a b\n"+copies, "^$"),
		Entry("as docker", function("container: {image: example.com/a}")+copies, `(?s)^the output differs.*"run".*example\.com/a`),
		Entry("and fails when told to", function("exec: {path: ./fn}")+"spec: {exit: 3}\n", "exit status 3"),
		Entry("or when its patch does not apply", tidy+"spec: {patch: [{op: remove, path: /items/7}]}\n", "exit status 1"),
	)

	DescribeTable("does not open the way to another program",
		func(ctx context.Context, files, reason string) {
			result := judged(ctx, engines.Library, header+files+wanted)
			Expect(result).To(And(HaveField("Verdict", runner.Skipped), HaveField("Reason", ContainSubstring(reason))))
		},
		Entry("by an absolute path", uses+"-- tidy.yaml --\n"+function("exec: {path: /bin/true}"), `would run "/bin/true"`),
		Entry("on the PATH", uses+"-- tidy.yaml --\n"+function("exec: {path: env}"), `would run "env"`),
		Entry("above the case", uses+"-- tidy.yaml --\n"+function("exec: {path: ../x}"), "outside its files"),
		Entry("in a container", uses+"-- tidy.yaml --\n"+function("container: {image: x}"), `the image "x"`),
		Entry("beside a container", uses+"-- tidy.yaml --\n"+function("{container: {image: example.com/a}, exec: {path: /x}}"), `run "/x"`),
		Entry("in a script", uses+"-- tidy.yaml --\n"+function("starlark: {path: a.star}"), "not a plain exec or container function"),
		Entry("under a key in another case", uses+"-- tidy.yaml --\n"+function("exec: {path: ./fn, PATH: /x}"),
			"not a plain exec or container function"),
		Entry("under the old key", uses+"-- tidy.yaml --\n"+tidy+"  configFn: {exec: {path: /x}}\n", "under configFn"),
		Entry("through the loader's variables", uses+"-- tidy.yaml --\n"+function("exec: {path: ./fn, envs: [LD_PRELOAD=x]}"), "LD_PRELOAD"),
		Entry("above the plugin home", uses+"-- tidy.yaml --\n{apiVersion: ../../x, kind: z, metadata: {name: n}}\n", "apiVersion"),
		Entry("behind a tag", uses+"-- tidy.yaml --\n{apiVersion: !!binary Li4v, kind: z, metadata: {name: n}}\n", "a tag"),
		Entry("in a document that only kustomize sees", uses+"-- tidy.yaml --\n"+tidy+"a: 'x\n---#\nb: y'\n", "not plain YAML"),
		Entry("that the case brings", "files: {own: {executable: true}}\n"+uses+"-- own --\n", "own could be one"),
		Entry("as a Go plugin", uses+"-- plugin/a/b/B.so --\n", "B.so could be one"),
		Entry("in an inline config", "-- kustomization.yaml --\ntransformers: ['{metadata: {configFn: {exec: {path: /x}}}}']\n",
			"under configFn"),
		Entry("by annotating a config", "-- kustomization.yaml --\ntransformers: [a]\n-- a/kustomization.yaml --\ncommonAnnotations: {a: b}\n",
			"builds or fetches its own plugin configs"),
	)
})
