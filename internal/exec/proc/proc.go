// Package proc runs untrusted child processes under limits on time, memory and output, and leaves
// none of them, or their own children, behind.
package proc

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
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
}

// Result is what a process wrote and, if Exited, how it ended.
type Result struct {
	Stdout, Stderr []byte
	Exited         bool
	Code           int    // -1 if a signal ended it
	State          string // "exit status 2", "signal: killed"
	Overrun        Overrun
}

// Process is a running child, the leader of its own process group.
type Process struct {
	cmd    *exec.Cmd
	limits Limits
	stdin  *os.File
	stdout *bufio.Reader
	pipes  []*os.File

	exited     chan struct{}
	flooded    chan struct{}
	flood      func()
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

// Start starts a process that reads requests from stdin. The caller must Close it.
func Start(c Command, limits Limits) (*Process, error) {
	var ends [3][2]*os.File // read and write end of stdin, stdout and stderr
	for i := range ends {
		var err error
		if ends[i][0], ends[i][1], err = os.Pipe(); err != nil {
			closeAll(ends[0][0], ends[0][1], ends[1][0], ends[1][1])
			return nil, err
		}
	}
	p := &Process{
		cmd: &exec.Cmd{
			Path: c.Path, Args: append([]string{c.Path}, c.Args...), Dir: c.Dir, Env: append([]string{}, c.Env...),
			Stdin: ends[0][0], Stdout: ends[1][1], Stderr: ends[2][1], SysProcAttr: groupAttributes(),
		},
		limits: limits, stdin: ends[0][1], stdout: bufio.NewReader(ends[1][0]),
		pipes:  []*os.File{ends[0][1], ends[1][0], ends[2][0]},
		exited: make(chan struct{}), flooded: make(chan struct{}), stderrDone: make(chan struct{}),
	}
	p.flood = sync.OnceFunc(func() { close(p.flooded) })
	err := p.cmd.Start()
	closeAll(ends[0][0], ends[1][1], ends[2][1])
	if err != nil {
		closeAll(p.pipes...)
		return nil, err
	}
	go p.collectStderr(ends[2][0])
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

func (p *Process) collectStderr(r io.Reader) {
	defer close(p.stderrDone)
	buffer := make([]byte, 4096)
	for {
		n, err := r.Read(buffer)
		p.stderrMu.Lock()
		p.stderr = append(p.stderr, buffer[:n]...)
		flooded := int64(len(p.stderr)) > p.limits.Output
		p.stderrMu.Unlock()
		if flooded {
			p.flood()
		}
		if flooded || err != nil {
			return
		}
	}
}

// Close ends the process and everything that it started.
func (p *Process) Close() {
	p.kill()
	closeAll(p.pipes...)
}

func (p *Process) kill() {
	select {
	case <-p.exited:
	default:
		killTree(p.cmd.Process)
		<-p.exited
	}
}

// Run runs a command to its end with an empty stdin. The error is for a command that could not be
// started, or a cancelled ctx.
func Run(ctx context.Context, c Command, limits Limits) (Result, error) {
	p, err := Start(c, limits)
	if err != nil {
		return Result{}, err
	}
	defer p.Close()
	return p.Finish(ctx, nil)
}

// Finish writes input, closes stdin, and reads until the process ends.
func (p *Process) Finish(ctx context.Context, input []byte) (Result, error) {
	go func() {
		_, _ = p.stdin.Write(input) // a process that does not read is judged by what it writes
		_ = p.stdin.Close()
	}()
	return p.await(ctx, p.limits, false)
}

// Exchange writes one request line and reads one line back. If the Result says Exited, the process
// has died or was ended, and Stdout is whatever it wrote. The output limit stays Start's.
func (p *Process) Exchange(ctx context.Context, line []byte, limits Limits) (Result, error) {
	go func() { _, _ = p.stdin.Write(line) }()
	return p.await(ctx, limits, true)
}

// read returns stdout up to its end or, if oneLine, up to a newline.
func (p *Process) read(oneLine bool) (data []byte, complete bool) {
	for {
		chunk, err := p.stdout.ReadSlice('\n')
		data = append(data, chunk...)
		switch {
		case int64(len(data)) > p.limits.Output:
			p.flood()
			return nil, false
		case err == nil && oneLine:
			return data, true
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return data, false
		}
	}
}

func (p *Process) await(ctx context.Context, limits Limits, oneLine bool) (Result, error) {
	var result Result
	answered, readDone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(readDone)
		var complete bool
		if result.Stdout, complete = p.read(oneLine); complete {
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
		select {
		case <-p.flooded:
			overrun = Output
		default:
		}
		result.Exited, result.Overrun = true, overrun
		result.Code, result.State = p.cmd.ProcessState.ExitCode(), p.cmd.ProcessState.String()
	}
	p.stderrMu.Lock()
	defer p.stderrMu.Unlock()
	result.Stderr, p.stderr = bytes.Clone(p.stderr), p.stderr[:0]
	return result, ctx.Err()
}

// watch returns when the process has answered (alive), has ended, or must be ended.
func (p *Process) watch(ctx context.Context, limits Limits, answered <-chan struct{}) (overrun Overrun, alive bool) {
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
		case <-p.flooded:
			return Output, false
		case <-ticker.C:
			if overrun := m.check(limits); overrun != "" {
				return overrun, false
			}
		}
	}
}
