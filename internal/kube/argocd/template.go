package argocd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"

	"github.com/kustcheck/kustcheck/internal/files/text"
)

var flatParameter = regexp.MustCompile(`\{\{(.*?)\}\}`)

// fill returns a document with the parameters in each of its strings and keys filled in.
func (x expansion) fill(doc any, p parameters) (any, error) {
	if !x.GoTemplate {
		return mapTemplates(doc, func(s string) string {
			return flatParameter.ReplaceAllStringFunc(s, func(tag string) string {
				if value, known := p[strings.TrimSpace(tag[2:len(tag)-2])].(string); known {
					return value
				}
				return tag
			})
		}), nil
	}
	request := Templates{Parameters: p, Options: x.GoTemplateOptions}
	mapTemplates(doc, func(s string) string {
		request.Texts = append(request.Texts, s)
		return s
	})
	slices.Sort(request.Texts) // so that the same one fails each time
	results, err := x.Execute(request)
	if err != nil {
		return nil, err
	}
	return mapTemplates(doc, func(s string) string { return results[slices.Index(request.Texts, s)] }), nil
}

// mapTemplates copies a document, with each string or key that has a parameter passed through change.
func mapTemplates(v any, change func(string) string) any {
	switch v := v.(type) {
	case string:
		if IsTemplate(v) {
			return change(v)
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = mapTemplates(item, change)
		}
		return items
	case map[string]any:
		fields := map[string]any{}
		for key, field := range v {
			fields[mapTemplates(key, change).(string)] = mapTemplates(field, change)
		}
		return fields
	}
	return v
}

// Templates are Go templates, and what they are executed with.
type Templates struct {
	Texts      []string
	Parameters parameters
	Options    []string
}

// Execute returns the result of each template. A template can loop or fill the memory, so call it in a child process.
func Execute(t Templates) (results []string, err error) {
	for _, option := range t.Options {
		if !slices.Contains([]string{"default", "invalid", "zero", "error"}, strings.TrimPrefix(option, "missingkey=")) {
			return nil, fmt.Errorf("goTemplateOptions: unknown option %q", option)
		}
	}
	for _, source := range t.Texts {
		base, _ := baseTemplate().Clone() // it fails only for HTML
		parsed, err := base.Option(t.Options...).Parse(source)
		var result strings.Builder
		if err == nil {
			err = parsed.Execute(&result, t.Parameters)
		}
		if err != nil {
			return nil, errors.New(text.Head(source, 80) + ": " + err.Error())
		}
		results = append(results, result.String())
	}
	return results, nil
}

// baseTemplate has Sprig's functions but those that read the machine, and Argo CD's own.
var baseTemplate = sync.OnceValue(func() *template.Template {
	functions := sprig.TxtFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(functions, name)
	}
	return template.New("").Funcs(functions).Funcs(template.FuncMap{
		"normalize": normalize,
		"slugify":   slugify,
		"toYaml": func(v any) (string, error) {
			data, err := yaml.Marshal(v)
			return strings.TrimSuffix(string(data), "\n"), err
		},
		"fromYaml":      fromYAML[map[string]any],
		"fromYamlArray": fromYAML[[]any],
	})
})

func fromYAML[T any](s string) (v T, err error) {
	err = yaml.Unmarshal([]byte(s), &v)
	return v, err
}

var notInName = regexp.MustCompile(`[^-a-z0-9.]`)

// normalize makes a valid name for an object.
func normalize(s string) string {
	const longest = 253
	s = notInName.ReplaceAllString(strings.ToLower(s), "-")
	return strings.Trim(s[:min(len(s), longest)], "-.")
}

// slugify takes a text, after an optional length and an optional wish to cut between words.
func slugify(arguments ...any) string {
	length, betweenWords, slug := 50, true, ""
	for _, argument := range arguments {
		switch argument := argument.(type) {
		case int:
			length = max(argument, 0)
		case bool:
			betweenWords = argument
		case string:
			slug = text.Slug(argument)
		}
	}
	if len(slug) <= length {
		return slug
	}
	if cut := strings.LastIndex(slug[:length+1], "-"); betweenWords && cut > 0 {
		return slug[:cut]
	}
	return strings.TrimRight(slug[:length], "-")
}
