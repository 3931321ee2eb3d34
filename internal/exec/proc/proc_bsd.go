//go:build unix && !linux

package proc

import "syscall"

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func family(pid int) []int { return []int{pid} }

// sample knows nothing without /proc, so time is wall-clock time and memory is not limited.
func sample(int) (usage, bool) { return usage{}, false }
