package engines

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// standInMain does what the name of its directory says.
const standInMain = `package main

import (
	"fmt"
	"log"
	"os"

	"sigs.k8s.io/kustomize/api/provenance"
)

func main() {
	switch os.Args[len(os.Args)-1] {
	case "version":
		fmt.Println(provenance.Version())
	case "./fail":
		fmt.Fprintln(os.Stderr, "Error: refused")
		os.Exit(1)
	case "./panic":
		panic("boom")
	case "./fatal":
		log.Fatal("gave up")
	default:
		log.New(provenance.Stderr, "", 0).Print("careful")
		fmt.Print("main-1 ", provenance.Edition, " ", provenance.Version())
	}
}
`

const standInLibrary = `package provenance

import "os"

const Edition = "api-1"

var version, Stderr = "(devel)", os.Stderr

func Version() string { return version }
`

var _ = ginkgo.Describe("a source checkout", func() {
	const goMod = "module sigs.k8s.io/kustomize/kustomize/v4\n\ngo 1.16\n\nrequire sigs.k8s.io/kustomize/api v0.11.3\n"
	var dir string
	write := func(more map[string]string) {
		files := map[string]string{
			"kustomize/go.mod": goMod, "kustomize/main.go": standInMain,
			"api/go.mod": "module sigs.k8s.io/kustomize/api\n\ngo 1.16\n", "api/provenance/provenance.go": standInLibrary,
		}
		maps.Copy(files, more)
		Expect(tree.FromStrings(files).Write(dir)).To(Succeed())
	}
	edit := func(name, from, to string) {
		content, err := os.ReadFile(filepath.Join(dir, name))
		Expect(string(content), err).To(ContainSubstring(from))
		Expect(os.WriteFile(filepath.Join(dir, name), []byte(strings.Replace(string(content), from, to, 1)), 0o666)).To(Succeed())
	}
	open := func(ctx context.Context, o Opener) Engine {
		engine, err := o.Open(ctx, dir)
		Expect(err).NotTo(HaveOccurred())
		ginkgo.DeferCleanup(func() { Close(engine) })
		return engine
	}
	// openWorkers returns an engine that fails the test if a worker does not answer.
	openWorkers := func(ctx context.Context) Engine {
		w := open(ctx, Opener{Workers: true}).(*workers)
		real := w.real
		w.real = onlyWorkers{real}
		ginkgo.DeferCleanup(func() { Close(real) })
		return w
	}
	build := func(ctx context.Context, engine Engine, dir string) Response {
		limits := Limits{Time: time.Minute, Memory: 1 << 30, Output: 1 << 20}
		response, err := engine.Run(ctx, Request{Operation: cases.Build, Root: ginkgo.GinkgoT().TempDir(), Dir: dir, Limits: limits})
		Expect(err).NotTo(HaveOccurred())
		return response
	}
	ginkgo.BeforeEach(func() {
		dir = filepath.Join(ginkgo.GinkgoT().TempDir(), "my kustomize")
		Expect(os.Mkdir(dir, 0o777)).To(Succeed())
		ginkgo.GinkgoT().Setenv("KUSTCHECK_CACHE", ginkgo.GinkgoT().TempDir())
		// With no module to download and none cached, a build can only succeed from the checkout's own files.
		ginkgo.GinkgoT().Setenv("GOPROXY", "off")
		ginkgo.GinkgoT().Setenv("GOMODCACHE", ginkgo.GinkgoT().TempDir())
	})

	ginkgo.DescribeTable("has workers that see every edit, and is left as it was",
		func(ctx context.Context, layout map[string]string) {
			write(layout)
			Expect(build(ctx, openWorkers(ctx), ".").Output).To(Equal("main-1 api-1 (devel)"))
			edit("api/provenance/provenance.go", "api-1", "api-2")
			Expect(build(ctx, openWorkers(ctx), ".").Output).To(Equal("main-1 api-2 (devel)"))
			edit("kustomize/main.go", "main-1", "main-2")
			before, err := tree.ReadRegular(dir)
			Expect(err).NotTo(HaveOccurred())
			Expect(build(ctx, openWorkers(ctx), ".").Output).To(Equal("main-2 api-2 (devel)"))
			Expect(tree.ReadRegular(dir)).To(Equal(before))
		},
		ginkgo.Entry("with a go.work", map[string]string{
			"go.work":            "go 1.18\n\nuse (\n\t./api\n\t./kustomize\n)\n\nreplace example.com/extra => ./extra\n",
			"kustomize/go.mod":   "module sigs.k8s.io/kustomize/kustomize/v5\n\ngo 1.16\n\nrequire example.com/extra v1.0.0\n",
			"kustomize/extra.go": "package main\n\nimport _ \"example.com/extra\"\n",
			"extra/go.mod":       "module example.com/extra\n",
			"extra/extra.go":     "package extra\n",
		}),
		ginkgo.Entry("with a replace line", map[string]string{"kustomize/go.mod": goMod + "replace sigs.k8s.io/kustomize/api => ../api\n"}),
		ginkgo.Entry("with neither, as at an old tag", nil),
	)

	ginkgo.It("answers from a worker as it does from a process", func(ctx context.Context) {
		write(nil)
		plain, fast, onlyFast := open(ctx, Opener{}), open(ctx, Opener{Workers: true}), openWorkers(ctx)
		for range 2 {
			for _, engine := range []Engine{plain, onlyFast} {
				Expect(build(ctx, engine, "fail")).To(Equal(Response{Status: Failed, Error: "refused\n"}))
				Expect(build(ctx, engine, ".")).To(Equal(Response{Status: OK, Output: "main-1 api-1 (devel)", Warnings: "careful\n"}))
			}
			Expect(build(ctx, fast, "panic")).To(And(HaveField("Status", Crashed), HaveField("Error", HavePrefix("panic: boom"))))
			Expect(build(ctx, fast, "fatal")).To(And(HaveField("Status", Crashed), HaveField("Error", HavePrefix("fatal: gave up"))))
		}
	})

	ginkgo.It("runs without workers, and says so, if its main function cannot be one", func(ctx context.Context) {
		write(nil)
		Expect(os.Rename(filepath.Join(dir, "kustomize", "main.go"), filepath.Join(dir, "kustomize", "cli.go"))).To(Succeed())
		var log strings.Builder
		Expect(build(ctx, open(ctx, Opener{Workers: true, Log: &log}), ".").Status).To(Equal(OK))
		Expect(log.String()).To(ContainSubstring("using the binary, since there is no worker"))
	})

	ginkgo.It("does not fall back on its last build when an edit breaks it", func(ctx context.Context) {
		write(nil)
		open(ctx, Opener{})
		edit("api/provenance/provenance.go", "const", "konst")
		Expect(Open(ctx, dir)).Error().To(MatchError(And(ContainSubstring("does not build"), ContainSubstring("provenance.go:5"))))
	})

	ginkgo.It("takes a stamp, without passing for that release", func(ctx context.Context) {
		write(nil)
		engine := open(ctx, Opener{Stamp: "v4.5.7"})
		Expect(build(ctx, engine, ".").Output).To(HaveSuffix(" v4.5.7"))
		Expect(engine.Info().KustomizeVersion).To(BeEmpty())
	})
})
