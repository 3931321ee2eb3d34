package manifest_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

var _ = DescribeTable("LineDiff shows",
	func(from, to, want string) {
		Expect(manifest.LineDiff("\tkept \n"+from, "\tkept \n"+to)).To(HaveSuffix("@@\n \tkept \n" + want))
	},
	Entry("trailing spaces", "a b\n", "a b  \n", "-a b\n+a b··"),
	Entry("a trailing tab", "a \n", "a\t\n", "-a·\n+a→"),
	Entry("a line of spaces", "\n", " \n", "-\n+·"),
	Entry("a tab against spaces", "    a\tb\n", "\ta b\n", "-    a→b\n+→a b"),
	Entry("a carriage return", "a\n", "a \r\n", "-a\n+a·\\r"),
	Entry("a missing final newline", "a\n", "a", "-a\n+a\n\\ No newline at end of file"),
	Entry("a no-break space", "a b\n", "a\u00a0b\n", "-a b\n+a\\u00a0b"),
	Entry("zero-width characters", "ab\n", "a\u200b\ufeff\u034fb\n", "-ab\n+a\\u200b\\ufeff\\u034fb"),
	Entry("other text as it is", "\té = 1\n", "\té = 2\n", "-\té = 1\n+\té = 2"),
)

var _ = DescribeTable("a change to one line shows",
	func(from, to, want string) {
		Expect(manifest.Change{Kind: manifest.Changed, From: from, To: to}.String()).To(HaveSuffix(want))
	},
	Entry("white space", "a b", "a\u00a0b\t\r ", `"a b" → "a\u00a0b\t\r "`),
	Entry("a character that Go calls printable", "a", "a\ufe0f", `"a" → "a\ufe0f"`),
	Entry("what follows many escapes", strings.Repeat("\u00a0", 99), strings.Repeat("\u00a0", 99)+" ", `\u00a0 "`),
)
