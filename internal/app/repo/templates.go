package repo

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/kustcheck/kustcheck/internal/exec/guest/protocol"
	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/kube/argocd"
)

// An ApplicationSet's Go templates are programs that come with the repository, so they run in a child process.
const templatesRole proc.Role = "templates"

var templateLimits = proc.Limits{Time: 10 * time.Second, Memory: 1 << 30, Output: 16 << 20}

type templateAnswer struct {
	Results []string
	Error   string
}

func init() {
	templatesRole.Serve(func() {
		protocol.Loop(func(request argocd.Templates) any {
			results, err := argocd.Execute(request)
			if err != nil {
				return templateAnswer{Error: err.Error()}
			}
			return templateAnswer{Results: results}
		})
	})
}

// templateWorker starts its process when it is first asked. The caller closes it.
type templateWorker struct {
	once sync.Once
	pool *proc.Pool
	err  error
}

func (w *templateWorker) execute(ctx context.Context, request argocd.Templates) ([]string, error) {
	w.once.Do(func() {
		command, err := templatesRole.Command()
		w.pool, w.err = proc.NewPool(command), err
	})
	if w.err != nil {
		return nil, w.err
	}
	var answer templateAnswer
	result, err := w.pool.Ask(ctx, request, &answer, templateLimits)
	switch {
	case err != nil:
		return nil, err
	case result.Exited:
		return nil, errors.New("a template does not end within the limits: " + cmp.Or(string(result.Overrun), result.State))
	case answer.Error != "":
		return nil, errors.New(answer.Error)
	}
	return answer.Results, nil
}

func (w *templateWorker) close() {
	if w.pool != nil {
		w.pool.Close()
	}
}
