package proc

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup can do nothing: Windows forgets a process's children once it has ended.
func killGroup(*os.Process) {}

func killTree(leader *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
	_ = leader.Kill()
}

// sample knows nothing without /proc, so time is wall-clock time and memory is not limited.
func sample(int) (usage, bool) { return usage{}, false }
