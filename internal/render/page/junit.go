package page

import (
	"cmp"
	"encoding/xml"
	"strings"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	Classname string        `xml:"classname,attr"`
	Failure   *junitMessage `xml:"failure"`
	Skipped   *junitMessage `xml:"skipped"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// JUnit renders the page's checks as JUnit XML.
func (p Page) JUnit() ([]byte, error) {
	all := junitSuites{Name: text.Line(p.Title)}
	byName := map[string]*junitSuite{}
	for _, check := range p.Checks {
		suite := byName[check.Suite]
		if suite == nil {
			suite = &junitSuite{Name: text.Line(check.Suite)}
			byName[check.Suite] = suite
			all.Suites = append(all.Suites, suite)
		}
		// Jenkins takes what follows the last dot for the class, so kustomize@v5.4.3 would be a class named 3.
		c := junitCase{Name: text.Line(check.Name), Classname: strings.ReplaceAll(suite.Name, ".", "_")}
		message := &junitMessage{Message: text.Line(cmp.Or(check.Failure, check.Skip)), Detail: text.Printable(check.Detail)}
		switch {
		case check.Failure != "":
			c.Failure = message
			suite.Failures++
			all.Failures++
		case check.Skip != "":
			c.Skipped = message
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
		suite.Tests++
		all.Tests++
	}
	out, err := xml.MarshalIndent(all, "", "  ")
	return append(append([]byte(xml.Header), out...), '\n'), err
}
