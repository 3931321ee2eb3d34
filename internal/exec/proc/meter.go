package proc

import "time"

// usage is one look at a process and its descendants.
type usage struct {
	cpu      time.Duration
	memory   int64
	runnable bool // some thread is running, or waiting for a core
}

// wallFactor times the time limit ends a process however busy the machine is.
const wallFactor = 30

// meter charges a process for its work since the first look, which lets a long-lived worker have a
// fresh allowance for each request.
type meter struct {
	pid         int
	start       time.Time
	last        usage
	looked      bool
	cpu, asleep time.Duration
}

func (m *meter) check(limits Limits) Overrun {
	now, known := sample(m.pid)
	if !known {
		if time.Since(m.start) > limits.Time {
			return Idle
		}
		return ""
	}
	if m.looked && now.cpu > m.last.cpu {
		m.cpu += now.cpu - m.last.cpu
	}
	if !now.runnable {
		m.asleep += pollInterval
	}
	m.last = now
	m.looked = true
	spent := m.cpu+m.asleep > limits.Time
	switch {
	case now.memory > limits.Memory:
		return Memory
	case spent && m.cpu > m.asleep:
		return CPU
	case spent || time.Since(m.start) > wallFactor*limits.Time:
		return Idle
	}
	return ""
}
