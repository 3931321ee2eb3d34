package child

import (
	"bytes"
	"encoding/binary"
	counters "runtime/coverage"
)

// coverage remembers which blocks of the instrumented packages have run.
type coverage struct {
	seen   map[uint64]bool
	buffer bytes.Buffer
}

// The layout of Go's counter data, version 1, which has not changed since Go 1.20.
const (
	magicAndVersion = "\x00cwm\x01\x00\x00\x00"
	flavorAt        = 24
	flavorVarint    = 2
	segmentAt       = 32 // the number of functions, then the lengths of two tables
	tablesAt        = 48
)

// fresh returns the blocks that have run since the counters were cleared, and never before. It
// returns none if the program is not instrumented, or its counters have another layout.
func (c *coverage) fresh() (blocks []uint64) {
	c.buffer.Reset()
	err := counters.WriteCounters(&c.buffer)
	data := c.buffer.Bytes()
	if err != nil || len(data) < tablesAt || !bytes.HasPrefix(data, []byte(magicAndVersion)) || data[flavorAt] != flavorVarint {
		return nil
	}
	order := binary.LittleEndian
	functions := order.Uint64(data[segmentAt:])
	data = data[tablesAt+order.Uint32(data[segmentAt+8:])+order.Uint32(data[segmentAt+12:]):]
	next := func() uint64 {
		value, size := binary.Uvarint(data)
		data = data[size:]
		return value
	}
	for ; functions > 0; functions-- {
		count := next()
		pkg := next()
		function := next()
		for i := range count {
			block := pkg<<40 | function<<20 | i
			runs := next()
			if runs > 0 && !c.seen[block] {
				c.seen[block] = true
				blocks = append(blocks, block)
			}
		}
	}
	return blocks
}
