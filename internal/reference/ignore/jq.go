package ignore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/itchyny/gojq"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

const (
	// jqTimeout is Argo CD's default, for one expression on one document.
	jqTimeout = time.Second
	// maxTimeouts keeps an endless expression from costing a second for each of a thousand documents.
	maxTimeouts = 3
)

var errEndless = fmt.Errorf("it did not end within %s", jqTimeout)

// countPaths is a jq program, for an expression, that counts the values which it selects and which exist.
const countPaths = `. as $doc | [path(%s)] | unique
	| map(select(.[-1] as $key | .[:-1] as $parent | try ($doc | getpath($parent) | has($key)) catch true)) | length`

// compileJQ follows Argo CD, which runs del(EXPRESSION).
func compileJQ(expression string) (remover, error) {
	const prefix = "del("
	deletion, err := compileProgram(prefix + expression + ")")
	if syntax, ok := errors.AsType[*gojq.ParseError](err); ok {
		if position := syntax.Offset - len(syntax.Token) - len(prefix) + 1; position <= len(expression) && syntax.Token != "" {
			err = fmt.Errorf("%w at position %d", err, position)
		} else {
			err = fmt.Errorf("it ends too early, at position %d", len(expression)+1)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("invalid jq expression %s: %w", expression, err)
	}
	counter, err := compileProgram(fmt.Sprintf(countPaths, expression))
	if err != nil {
		return nil, fmt.Errorf("invalid jq expression %s: %w", expression, err)
	}
	var timeouts atomic.Int32
	return func(doc any) (any, int, error) {
		if timeouts.Load() >= maxTimeouts {
			return nil, 0, errEndless
		}
		rest, err := runProgram(deletion, doc)
		switch {
		case errors.Is(err, errEndless):
			timeouts.Add(1)
			return nil, 0, err
		case err != nil:
			return nil, 0, withIterationHint(err)
		case manifest.Equal(doc, rest):
			return doc, 0, nil
		}
		count, _ := runProgram(counter, doc)
		removed, _ := count.(int)
		return rest, max(removed, 1), nil
	}, nil
}

func compileProgram(program string) (*gojq.Code, error) {
	query, err := gojq.Parse(program)
	if err != nil {
		return nil, err
	}
	return gojq.Compile(query)
}

// runProgram returns a program's one result.
func runProgram(code *gojq.Code, doc any) (any, error) {
	ctx, cancel := context.WithTimeout(context.Background(), jqTimeout)
	defer cancel()
	results := code.RunWithContext(ctx, doc)
	result, ok := results.Next()
	err, failed := result.(error)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, errEndless
	case failed:
		return nil, err
	}
	if _, more := results.Next(); more || !ok {
		return nil, errors.New("it does not give exactly one result")
	}
	return result, nil
}

func withIterationHint(err error) error {
	if strings.HasPrefix(err.Error(), "cannot iterate over: null") {
		return fmt.Errorf("%w; write []? for a list that may be missing", err)
	}
	return err
}
