// Package proc runs untrusted child processes under limits on time, memory and output, and leaves
// none of them, or their own children, behind. Run starts a process for one piece of work, a Pool
// keeps workers for many, and a Role is work for a child of this same executable.
package proc

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// Limits bound one piece of work.
type Limits struct {
	// Time is charged for computing and for sleeping, but not for waiting on a busy machine.
	Time   time.Duration
	Memory int64 // resident bytes, children included
	Output int64 // bytes on each of stdout and stderr
}

// Overrun names the limit that ended a process.
type Overrun string

// The overruns.
const (
	CPU    Overrun = "cpu"
	Idle   Overrun = "idle" // out of time, most of it not spent computing
	Memory Overrun = "memory"
	Output Overrun = "output"
)

// Command is a program to start. Env is its whole environment.
type Command struct {
	Path string
	Args []string
	Dir  string
	Env  []string
	// Stdin is all the input that Run gives it.
	Stdin []byte
}

// Result is what a process wrote and, if Exited, how it ended.
type Result struct {
	Stdout, Stderr []byte
	Exited         bool
	Code           int    // -1 if a signal ended it
	State          string // "exit status 2", "signal: killed"
	Overrun        Overrun
}

// process is a running child, the leader of its own process group.
type process struct {
	cmd *exec.Cmd
	// maxOutput is the output limit of the current piece of work.
	maxOutput atomic.Int64
	stdin     *os.File
	stdout    *bufio.Reader
	pipes     []*os.File

	exited     chan struct{}
	flooded    context.Context // done once a stream has passed the output limit
	flood      context.CancelFunc
	stderrDone chan struct{}
	stderrMu   sync.Mutex
	stderr     []byte
}

const (
	// pollInterval is longer than most builds, which therefore pay nothing for being watched.
	pollInterval = 100 * time.Millisecond
	// drainTime bounds the wait for pipes that a process outside the group still holds open.
	drainTime = time.Second
)

// pipe is the two ends of an operating system pipe.
type pipe struct{ read, write *os.File }

// start starts a process that reads from stdin. The caller must close it.
func start(c Command, limits Limits) (*process, error) {
	var in, out, errs pipe
	for _, p := range []*pipe{&in, &out, &errs} {
		var err error
		if p.read, p.write, err = os.Pipe(); err != nil {
			closeAll(in.read, in.write, out.read, out.write)
			return nil, err
		}
	}
	p := &process{
		cmd: &exec.Cmd{
			Path: c.Path, Args: append([]string{c.Path}, c.Args...), Dir: c.Dir, Env: append([]string{}, c.Env...),
			Stdin: in.read, Stdout: out.write, Stderr: errs.write, SysProcAttr: groupAttributes(),
		},
		stdin: in.write, stdout: bufio.NewReader(out.read), pipes: []*os.File{in.write, out.read, errs.read},
		exited: make(chan struct{}), stderrDone: make(chan struct{}),
	}
	p.maxOutput.Store(limits.Output)
	p.flooded, p.flood = context.WithCancel(context.Background())
	err := p.cmd.Start()
	closeAll(in.read, out.write, errs.write)
	if err != nil {
		closeAll(p.pipes...)
		return nil, err
	}
	go p.collectStderr(errs.read)
	go func() {
		_ = p.cmd.Wait() // ProcessState holds the outcome
		killGroup(p.cmd.Process)
		close(p.exited)
	}()
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

func (p *process) collectStderr(r io.Reader) {
	defer close(p.stderrDone)
	buffer := make([]byte, 4096)
	for {
		n, err := r.Read(buffer)
		p.stderrMu.Lock()
		p.stderr = append(p.stderr, buffer[:n]...)
		flooded := int64(len(p.stderr)) > p.maxOutput.Load()
		p.stderrMu.Unlock()
		if flooded {
			p.flood()
		}
		if flooded || err != nil {
			return
		}
	}
}

// close ends the process and everything that it started.
func (p *process) close() {
	p.kill()
	closeAll(p.pipes...)
}

func (p *process) kill() {
	select {
	case <-p.exited:
	default:
		killTree(p.cmd.Process)
		<-p.exited
	}
}

// Run runs a command to its end. The error is for a command that could not be started, or a
// cancelled ctx.
func Run(ctx context.Context, c Command, limits Limits) (Result, error) {
	p, err := start(c, limits)
	if err != nil {
		return Result{}, err
	}
	defer p.close()
	go func() {
		_, _ = p.stdin.Write(c.Stdin) // a process that does not read is judged by what it writes
		_ = p.stdin.Close()
	}()
	return p.await(ctx, limits, false)
}

// exchange writes a request and a newline, and reads one line back. If the Result says Exited, the
// process has died or was ended, and Stdout is whatever it wrote.
func (p *process) exchange(ctx context.Context, request []byte, limits Limits) (Result, error) {
	p.maxOutput.Store(limits.Output)
	go func() { _, _ = p.stdin.Write(append(request, '\n')) }()
	return p.await(ctx, limits, true)
}

// read returns stdout up to its end or, if oneLine, up to a newline.
func (p *process) read(oneLine bool) (data []byte, complete bool) {
	for {
		chunk, err := p.stdout.ReadSlice('\n')
		data = append(data, chunk...)
		switch {
		case int64(len(data)) > p.maxOutput.Load():
			p.flood()
			return nil, false
		case err == nil && oneLine:
			return data, true
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return data, false
		}
	}
}

func (p *process) await(ctx context.Context, limits Limits, oneLine bool) (Result, error) {
	var result Result
	answered, readDone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(readDone)
		var complete bool
		result.Stdout, complete = p.read(oneLine)
		if complete {
			close(answered)
		}
	}()
	overrun, alive := p.watch(ctx, limits, answered)
	if !alive {
		p.kill()
		abandon := time.AfterFunc(drainTime, func() { closeAll(p.pipes...) })
		<-readDone
		<-p.stderrDone
		abandon.Stop()
		if p.flooded.Err() != nil {
			overrun = Output
		}
		result.Exited = true
		result.Overrun = overrun
		result.Code = p.cmd.ProcessState.ExitCode()
		result.State = p.cmd.ProcessState.String()
	}
	p.stderrMu.Lock()
	defer p.stderrMu.Unlock()
	result.Stderr = p.stderr
	p.stderr = nil
	return result, ctx.Err()
}

// watch returns when the process has answered (alive), has ended, or must be ended.
func (p *process) watch(ctx context.Context, limits Limits, answered <-chan struct{}) (overrun Overrun, alive bool) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	m := meter{pid: p.cmd.Process.Pid, start: time.Now()}
	for {
		select {
		case <-answered:
			return "", true
		case <-p.exited:
			return "", false
		case <-ctx.Done():
			return "", false
		case <-p.flooded.Done():
			return Output, false
		case <-ticker.C:
			if overrun := m.check(limits); overrun != "" {
				return overrun, false
			}
		}
	}
}
