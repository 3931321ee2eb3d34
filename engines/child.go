package engines

import (
	"os"
	"path/filepath"
	"strings"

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
	return env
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
		return Response{Status: Crashed, Error: "exceeded the output limit"}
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
