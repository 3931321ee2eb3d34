package page

import "fmt"

// AddWarnings shows what a command left out. Each warning is a skipped check too, so that every format has it.
func AddWarnings(p *Page, suite string, warnings []string) {
	if len(warnings) > 0 {
		p.Add(Heading{Text("Warnings")})
	}
	for i, warning := range warnings {
		p.Add(Line{Text(warning).In(Warn)})
		p.Checks = append(p.Checks, Check{Suite: suite, Name: fmt.Sprint("warning ", i+1), Skip: warning, Warn: true})
	}
}
