package corpus

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/app/job"
	"github.com/kustcheck/kustcheck/internal/files/atomicfile"
	"github.com/kustcheck/kustcheck/internal/files/text"
	"github.com/kustcheck/kustcheck/internal/files/tree"
	"github.com/kustcheck/kustcheck/internal/triage/pin"
)

// Draft is a new case: the header that the user gave, and where the case goes.
type Draft struct {
	Header cases.Case
	// ID places the case under CasesDir. That defaults to the corpus in a kustcheck checkout, or else to ".".
	ID, CasesDir string
	// File places a case that has no ID. With neither, the case is the job's output.
	File string
}

// New is the work of `case new`. It writes a small working case to edit.
func (d Draft) New() (job.Result, error) {
	if err := d.place(); err != nil {
		return job.Result{}, err
	}
	const resource = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\n"
	d.Header.Want = fmt.Appendf(nil, resource, "new-example")
	d.Header.Files = tree.FromStrings(map[string]string{
		"kustomization.yaml": "namePrefix: new-\nresources:\n- resources.yaml\n",
		"resources.yaml":     fmt.Sprintf(resource, "example"),
	})
	return d.write()
}

// place works out the File from the ID.
func (d *Draft) place() error {
	d.Header.ID = strings.TrimSuffix(d.ID, cases.Extension)
	dir := d.CasesDir
	if d.joinsCheckout() {
		dir = casesIn(findCheckout())
	}
	d.File = filepath.Join(dir, d.Header.ID+cases.Extension)
	return tree.CheckPath(d.Header.ID)
}

func (d Draft) joinsCheckout() bool { return d.ID != "" && d.CasesDir == "" && findCheckout() != "" }

// format completes the header, and returns the case's file and what that reads back as.
func (d Draft) format() ([]byte, *cases.Case, error) {
	c := &d.Header
	c.Title = cmp.Or(c.Title, cases.Placeholder+": the rule that this case states")
	if len(c.Features) == 0 {
		c.Features = pin.Features(c.Input)
	}
	content, err := c.Format()
	if err != nil {
		return nil, nil, err
	}
	parsed, err := cases.Parse(c.ID, "the new case", content)
	return content, parsed, err
}

// write writes the case to a file that does not exist yet.
func (d Draft) write() (job.Result, error) {
	content, c, err := d.format()
	if err != nil {
		return job.Result{}, err
	}
	if job.IsStdout(d.File) {
		return job.Result{Data: content}, nil
	}
	if _, err := os.Lstat(d.File); err == nil {
		return job.Result{}, fmt.Errorf("%s: already exists", d.File)
	}
	if err := atomicfile.Write(d.File, content); err != nil {
		return job.Result{}, err
	}
	notes := []string{"wrote " + d.File}
	if d.joinsCheckout() {
		notes = append(notes, "next: kustcheck run --update --focus "+text.ShellWord(FocusOn(c.ID))+" && kustcheck case lint")
	}
	return job.Result{Notes: notes}, nil
}

// FocusOn returns the value of --focus that selects one case.
func FocusOn(id string) string { return "^" + regexp.QuoteMeta(id) + "$" }
