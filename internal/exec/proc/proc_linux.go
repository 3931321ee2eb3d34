package proc

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func groupAttributes() *syscall.SysProcAttr {
	// Pdeathsig covers the one exit that no deferred call does: this process being killed.
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// clockTick is the unit of CPU time in /proc, fixed by the kernel's ABI.
const clockTick = 10 * time.Millisecond

// Positions in /proc/PID/stat, counted from the field after the command's name.
const (
	statState    = 0
	statUserTime = 11 // followed by system time, and both again for children that have ended
	statResident = 21
)

func readStat(dir string) []string {
	data, _ := os.ReadFile(dir + "/stat")
	fields := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:]))
	if len(fields) <= statResident {
		return nil
	}
	return fields
}

func procDir(pid int) string { return "/proc/" + strconv.Itoa(pid) }

func threads(pid int) []string {
	dirs, _ := filepath.Glob(procDir(pid) + "/task/*") // the pattern is valid
	return dirs
}

// family returns pid and its descendants.
func family(pid int) []int {
	pids := []int{pid}
	for i := 0; i < len(pids); i++ {
		for _, thread := range threads(pids[i]) {
			children, _ := os.ReadFile(thread + "/children")
			for field := range strings.FieldsSeq(string(children)) {
				if child, err := strconv.Atoi(field); err == nil {
					pids = append(pids, child)
				}
			}
		}
	}
	return pids
}

func sample(root int) (u usage, known bool) {
	for _, pid := range family(root) {
		stat := readStat(procDir(pid))
		if stat == nil {
			continue
		}
		known = true
		for _, field := range stat[statUserTime : statUserTime+4] {
			ticks, _ := strconv.Atoi(field)
			u.cpu += time.Duration(ticks) * clockTick
		}
		pages, _ := strconv.ParseInt(stat[statResident], 10, 64)
		u.memory += pages * int64(os.Getpagesize())
		u.runnable = u.runnable || slices.ContainsFunc(threads(pid), isRunnable)
	}
	return u, known || processIsGone(root)
}

// isRunnable reports whether a thread is running, or waiting for a core or a disk.
func isRunnable(thread string) bool {
	stat := readStat(thread)
	return stat != nil && strings.ContainsAny(stat[statState], "RD")
}

// processIsGone tells a process that has just been reaped from a system without /proc.
func processIsGone(pid int) bool { return syscall.Kill(pid, 0) == syscall.ESRCH }
