package crash

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"time"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// Watch looks on while one build runs. The zero value is ready.
type Watch struct {
	// Shown holds content that the build reads in place of a file's.
	Shown map[string][]byte
	// Progress reports where a long build is, for a parent that may have to end it.
	Progress bool

	interval time.Duration
	// maxHeap, if set, is how much memory a build may use beyond a multiple of the bytes that it read.
	maxHeap uint64

	mu    sync.Mutex
	reads []string
	bytes uint64
}

const (
	// sampleInterval is longer than most builds, which are therefore never interrupted.
	sampleInterval = 100 * time.Millisecond
	// heapPerByte is several times the memory that kustomize needs for a byte of ordinary YAML.
	heapPerByte = 200
)

// Run calls build with the disk, and returns nil when it returns. After a Death that NeverEnds or
// Exhausts, build is still running, and the caller has to Exit.
func (w *Watch) Run(build func(disk filesys.FileSystem)) *Death {
	ended := make(chan *Death, 1)
	logged := log.Writer()
	log.SetOutput(fatalCatcher{Writer: logged, ended: ended})
	defer log.SetOutput(logged)
	go watched(func() { build(watchedDisk{FileSystem: filesys.MakeFsOnDisk(), watch: w}) }, ended)

	ticker := time.NewTicker(cmp.Or(w.interval, sampleInterval))
	defer ticker.Stop()
	var s sampler
	for {
		select {
		case d := <-ended:
			if d != nil {
				d.Read, d.Last = w.files()
			}
			return d
		case <-ticker.C:
			if d := s.look(w); d != nil {
				return d
			}
		}
	}
}

// watched is the outermost function of the build's goroutine, by which a sample finds it.
func watched(build func(), ended chan<- *Death) {
	defer func() {
		if value := recover(); value != nil {
			_, fromRuntime := value.(runtime.Error)
			ended <- &Death{Kind: Panics, Message: fmt.Sprint(value), FromRuntime: fromRuntime, Trace: callersOf(panicCall)}
		}
	}()
	build()
	ended <- nil
}

var (
	panicCall = regexp.MustCompile(`(?ms)\A.*^panic\([^\n]*\n[^\n]*\n`)
	fatalCall = regexp.MustCompile(`(?ms)\A.*^log\.Fatal[^\n]*\n[^\n]*\n`)
)

// callersOf returns the part of this goroutine's stack outside a call, or "" if it is in no such call.
func callersOf(call *regexp.Regexp) string {
	trace := debug.Stack()
	at := call.FindIndex(trace)
	if at == nil {
		return ""
	}
	return string(trace[at[1]:])
}

// fatalCatcher ends only the build's goroutine where log.Fatal, kustomize's one way to exit, would end the process.
type fatalCatcher struct {
	io.Writer
	ended chan<- *Death
}

func (c fatalCatcher) Write(line []byte) (int, error) {
	if trace := callersOf(fatalCall); trace != "" {
		c.ended <- &Death{Kind: Exits, Message: string(line), Trace: trace}
		runtime.Goexit()
	}
	return c.Writer.Write(line)
}

type watchedDisk struct {
	filesys.FileSystem
	watch *Watch
}

func (d watchedDisk) ReadFile(path string) ([]byte, error) {
	w := d.watch
	w.mu.Lock()
	w.reads = append(w.reads, path) // first, since the read itself may not end
	w.mu.Unlock()
	data, shown := w.Shown[path]
	var err error
	if !shown {
		data, err = d.FileSystem.ReadFile(path)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.bytes += uint64(len(data))
	if err != nil {
		w.reads = w.reads[:len(w.reads)-1]
	}
	return data, err
}

// Read lists the files that the build has read, in order, each once.
func (w *Watch) Read() []string {
	read, _ := w.files()
	return read
}

func (w *Watch) files() (read []string, last string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	seen := map[string]bool{}
	for _, last = range w.reads {
		if !seen[last] {
			seen[last] = true
			read = append(read, last)
		}
	}
	return read, last
}

// sampler looks at the build from time to time.
type sampler struct {
	reads int
	// streaks counts the latest samples that were in each rule's function, since the build last read a file.
	streaks map[string]int
	// cleared holds the functions whose rule found nothing in the files read so far.
	cleared  map[string]bool
	reported string
}

func (s *sampler) look(w *Watch) *Death {
	d := &Death{Kind: Running, Trace: buildTrace()}
	d.Read, d.Last = w.files()
	w.mu.Lock()
	reads, bytes := len(w.reads), w.bytes
	w.mu.Unlock()
	if reads != s.reads || s.cleared == nil {
		s.reads, s.streaks, s.cleared = reads, map[string]int{}, map[string]bool{}
	}
	if s.provesEndless(d, w.Shown) {
		return d
	}
	if w.maxHeap > 0 && heapInUse() > w.maxHeap+heapPerByte*bytes {
		d.Kind = Exhausts
		d.Place, d.Message = inFiles(d.Read, w.Shown, aliasesBeyond(manyValues))
		return d
	}
	if where := d.Last + " " + d.step(); w.Progress && where != s.reported {
		s.reported = where
		(&Death{Kind: Running, Trace: d.Trace, Last: d.Last}).report()
	}
	return nil
}

// buildTrace returns the stack of the build's goroutine, or "" if it has ended.
func buildTrace() string {
	buffer := make([]byte, 1<<18)
	goroutines := strings.Split(string(buffer[:runtime.Stack(buffer, true)]), "\n\n")
	at := slices.IndexFunc(goroutines, func(trace string) bool { return strings.Contains(trace, "/crash.watched(") })
	if at < 0 {
		return ""
	}
	_, trace, _ := strings.Cut(goroutines[at], "\n")
	return trace + "\n"
}

func heapInUse() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
