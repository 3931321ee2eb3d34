// Command pending lists the goldens that the built-in corpus lacks. Each line has an engine of the matrix, and
// the --focus for the cases that it is not recorded for.
package main

import (
	"fmt"
	"log"
	"regexp"
	"slices"
	"strings"

	"github.com/kustcheck/kustcheck/engines"
	"github.com/kustcheck/kustcheck/internal/app/corpus"
)

func main() {
	c, err := corpus.Source{}.Load()
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range pending(c, slices.Concat(engines.Releases(), []string{engines.Library, engines.Reference})) {
		fmt.Println(line)
	}
}

// pending looks at the required engines, and at any other that some case is recorded for.
func pending(c *corpus.Corpus, required []string) (lines []string) {
	names := slices.Concat(required, c.Store.Engines())
	slices.SortFunc(names, engines.Compare)
	names = slices.Compact(names)
	lacking := map[string][]string{}
	for _, each := range c.Cases {
		golden, digest := c.Store[each.ID], each.Digest()
		for _, name := range names {
			if _, recorded := golden.Records[name]; !recorded || golden.Digest != digest {
				lacking[name] = append(lacking[name], regexp.QuoteMeta(each.ID))
			}
		}
	}
	for _, name := range names {
		if len(lacking[name]) > 0 {
			lines = append(lines, fmt.Sprintf("%s ^(%s)$", name, strings.Join(lacking[name], "|")))
		}
	}
	return lines
}
