package page

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

// maxAnnotation is about what GitHub shows of a message.
const maxAnnotation = 4000

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// Annotations renders each failed check as one GitHub workflow command, which marks its file.
func (p Page) Annotations() []byte {
	var out bytes.Buffer
	for _, check := range p.Checks {
		if check.Failure == "" {
			continue
		}
		out.WriteString("::error ")
		if check.File != "" {
			fmt.Fprintf(&out, "file=%s,", escapeProperty(text.Printable(filepath.ToSlash(filepath.Clean(check.File)))))
		}
		title := text.Line(fmt.Sprintf("%s (%s)", check.Name, check.Suite))
		message := text.Head(text.Printable(strings.TrimSpace(check.Failure+"\n"+check.Detail)), maxAnnotation)
		fmt.Fprintf(&out, "title=%s::%s\n", escapeProperty(title), escapeMessage(message))
	}
	return out.Bytes()
}
