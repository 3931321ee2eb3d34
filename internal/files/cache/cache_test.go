package cache_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/files/cache"
)

func TestMemo(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "memo")
}

var _ = Describe("an entry", func() {
	var dir, file string
	var stored []byte
	load := func(dir, key string) any {
		if value, hit := cache.At(dir, key).Load(); hit {
			return string(value)
		}
		return nil
	}
	BeforeEach(func() {
		dir = GinkgoT().TempDir()
		Expect(os.Mkdir(filepath.Join(dir, "results"), 0o755)).To(Succeed())
		cache.At(dir, "key").Store([]byte("hunter2"))
		files, _ := filepath.Glob(filepath.Join(dir, "results", "*", "*"))
		Expect(files).To(HaveLen(1))
		file = files[0]
		stored, _ = os.ReadFile(file)
	})

	It("is found by its key alone", func() {
		Expect(load(dir, "key")).To(Equal("hunter2"))
		Expect(load(dir, "other")).To(BeNil())
		Expect(load("", "key")).To(BeNil())
	})
	It("cannot be read by others", func() {
		Expect(string(stored)).NotTo(ContainSubstring("hunter2"))
		Expect(os.Stat(filepath.Join(dir, "results"))).To(HaveField("Mode()", fs.ModeDir|0o700))
	})
	It("is a miss once damaged", func() {
		for _, damaged := range [][]byte{nil, stored[:len(stored)-1], append([]byte{stored[0] ^ 1}, stored[1:]...)} {
			Expect(os.WriteFile(file, damaged, 0o666)).To(Succeed())
			Expect(load(dir, "key")).To(BeNil())
		}
	})
})
