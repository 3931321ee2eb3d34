package failure_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/kustcheck/kustcheck/internal/triage/failure"
)

var _ = DescribeTable("an error in brief", func(message string, n int, want string) {
	Expect(failed(message).Brief(n)).To(Equal(want))
},
	Entry("names the file", inBase(inFile("a.yaml", "missing Resource metadata")), 100, "a.yaml: missing Resource metadata"),
	Entry("keeps the line", inComponent("yaml: line 4: did not find expected key"), 100,
		"<root>/part: yaml: line 4: did not find expected key"),
	Entry("gives up paths before words",
		inFile("a.yaml", "security; file '"+strings.Repeat("deep/", 30)+"a.yaml' is not in or below '"+strings.Repeat("deep/", 30)+"app'"), 100,
		"security; file '…/deep/deep/deep/a.yaml' is not in or below '…/deep/deep/deep/app'"),
	Entry("leaves out a quotation of many lines", "unable to parse patch from [kind: A\nv: 1\n]", 100, "unable to parse patch from …"),
	Entry("keeps both ends", "first "+strings.Repeat("word ", 50)+"last", 30, "first … word word word last"),
	Entry("keeps a resource's ID whole", "field 'one/two/three/four/five/six/seven' of Pod.v1.[noGrp]/a-long-name.[noNs]: wrong", 80,
		"field '…/four/five/six/seven' of Pod.v1.[noGrp]/a-long-name.[noNs]: wrong"),
)

var _ = DescribeTable("an obstacle", func(message string, want failure.Obstacle) {
	Expect(failed(message).Obstacle()).To(Equal(want))
},
	Entry(nil, inComponent(inFile("../a.yaml", "security; file 'a.yaml' is not in or below 'app'")), failure.Restricted),
	Entry(nil, inBase("trouble configuring builtin HelmChartInflationGenerator with config: `\nname: a\n`: must specify --enable-helm"),
		failure.HelmOff),
	Entry(nil, "loading generator plugins: external plugins disabled; unable to load external plugin 'Maker'", failure.PluginsOff),
	Entry(nil, inFile("a.yaml", "missing Resource metadata"), failure.Obstacle("")),
)
