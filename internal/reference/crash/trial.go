package crash

import (
	"bytes"
	"context"
	"encoding/gob"
	"io"
	"log"
	"slices"
	"time"

	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/guest/stock"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/reference/build"
)

// trials is the role of a worker that builds variants of an input that died.
const trials proc.Role = "build-trials"

func init() { trials.Serve(func() { protocol.Loop(answerTrial) }) }

// trial is one variant. It travels as gob, which unlike JSON keeps all of the Request.
type trial struct {
	Request build.Request
	Shown   map[string][]byte
}

type question struct{ Trial []byte }

// outcome is how a trial ended. With neither field set, it gave an ordinary error or hit a limit.
type outcome struct {
	Built bool
	Death *Death
}

const (
	// A trial is expected to die, so it is looked at early and given little memory.
	trialInterval = 10 * time.Millisecond
	trialHeap     = 128 << 20
)

func answerTrial(q question) (o outcome) {
	var t trial
	if gob.NewDecoder(bytes.NewReader(q.Trial)).Decode(&t) != nil { // the pool's greeting
		return o
	}
	log.SetOutput(io.Discard)
	watch := Watch{Shown: t.Shown, interval: trialInterval, maxHeap: trialHeap}
	death := watch.Run(func(disk filesys.FileSystem) {
		_, err := stock.AsYAML(t.Request.RunOn(disk))
		o.Built = err == nil
	})
	if death != nil && death.Kind != Panics && death.Kind != Exits {
		death.Exit()
	}
	// Kustomize keeps a custom schema for the next build. Loading the built-in one again is slow.
	if slices.ContainsFunc(watch.Read(), func(name string) bool {
		return bytes.Contains(bytes.ToLower(contentOf(name, t.Shown)), []byte("openapi"))
	}) {
		openapi.ResetOpenAPI()
	}
	o.Death = death
	return o
}

// trier runs the trials of one Scene.
type trier struct {
	ctx    context.Context
	pool   *proc.Pool
	limits proc.Limits
	// err is why no more trials can be run.
	err error
}

func (t *trier) run(variant trial) (o outcome) {
	var encoded bytes.Buffer
	if t.err == nil {
		t.err = gob.NewEncoder(&encoded).Encode(variant)
	}
	if t.err != nil {
		return o
	}
	var result proc.Result
	result, t.err = t.pool.Ask(t.ctx, question{Trial: encoded.Bytes()}, &o, t.limits)
	if result.Exited {
		o.Death, _ = Reported(string(result.Stderr))
	}
	return o
}
