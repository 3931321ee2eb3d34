package engines

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kustcheck/kustcheck/internal/exec/proc"
	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

// childEnv is the whole environment of an engine's process. home is a private directory.
func childEnv(home string, request Request) []string {
	env := []string{"HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + home, "TMP=" + home, "LC_ALL=C.UTF-8", "TZ=UTC"}
	inherited := []string{"PATH", "SYSTEMROOT", "PATHEXT"}
	if request.AllowRemote {
		inherited = append(inherited, "HOME", "USERPROFILE", "XDG_CONFIG_HOME", "SSH_AUTH_SOCK",
			"GIT_SSH_COMMAND", "GIT_ASKPASS", "GIT_SSL_CAINFO", "SSL_CERT_FILE", "SSL_CERT_DIR",
			"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy")
		env = append(env, "GIT_TERMINAL_PROMPT=0")
	} else {
		env = append(env, proc.Offline()...)
	}
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	for name, value := range request.Options.Env {
		env = append(env, name+"="+value)
	}
	return append(env, request.Env...)
}

// extended marks the Info of an engine that starts its processes with childEnv, and says which operations it lacks.
func extended(info Info) Info {
	info.Extended = true
	return info
}

// runChild runs a process for the named engine.
func runChild(ctx context.Context, name string, command proc.Command, limits Limits) (proc.Result, error) {
	result, err := proc.Run(ctx, command, proc.Limits(limits))
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return result, err
}

// askAboutItself runs a program that is to say what it is, in an empty home of its own.
func askAboutItself(ctx context.Context, name string, command proc.Command) (proc.Result, error) {
	home, err := os.MkdirTemp("", "kustcheck-")
	if err != nil {
		return proc.Result{}, err
	}
	defer os.RemoveAll(home)
	command.Dir = home
	command.Env = childEnv(home, Request{})
	return runChild(ctx, name, command, Limits{Time: 5 * time.Second, Memory: 1 << 30, Output: 1 << 20})
}

func privateHome(request Request) string { return filepath.Dir(request.Root) }

// death describes a process that ended without an ordinary answer.
func death(result proc.Result) Response {
	stderr := string(result.Stderr)
	response := Response{Status: Crashed, Warnings: stderr}
	panicked := failure.Panicked(stderr)
	fatal := failure.Fatal(stderr)
	switch {
	case result.Overrun == proc.CPU || result.Overrun == proc.Idle:
		response.Status, response.Error = TimedOut, OutOfTime
		response.Transient = result.Overrun == proc.Idle
	case result.Overrun == proc.Memory:
		response.Error = OutOfMemory
	case result.Overrun == proc.Output:
		return Response{Status: Crashed, Error: failure.TooMuchOutput}
	case strings.Contains(stderr, StackOverflow):
		response.Error = StackOverflow
	case panicked != "":
		response.Error = panicked
	case result.Code == 1 && fatal != "":
		response.Error = fatal
	default:
		response.Error = strings.TrimSuffix(strings.TrimSpace("ended with "+result.State+": "+stderr), ":")
		response.Transient = result.Code < 0
	}
	return response
}
