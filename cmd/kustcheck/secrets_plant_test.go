package main

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
)

// markers are the values of a Secret. Its keys are word, auth and pin.
type markers struct {
	// word is two random runs around punctuation that each encoding spells in its own way.
	word string
	// part is the password in auth, which a replacement cuts out.
	part string
	pin  string
	runs []string
}

func newMarkers(dice *rand.Rand) markers {
	pick := func(alphabet string, n int) (s string) {
		for range n {
			s += string(alphabet[dice.IntN(len(alphabet))])
		}
		return s
	}
	const lower, digits = "abcdefghijklmnopqrstuvwxyz", "123456789"
	// With letters alone, a run can only be found as a part of the value.
	first, second := pick(lower, 9+dice.IntN(3)), pick(lower, 9+dice.IntN(3))
	m := markers{word: first + pick(`<&+/?~>"\ `, 3) + second, part: pick(lower, 12), pin: pick(digits, 10)}
	m.runs = []string{first, second, m.part, m.pin}
	return m
}

// signs are what gives a marker away. Quoting and URL escapes leave the runs as they are.
func (m markers) signs() (signs []string) {
	for _, run := range m.runs {
		signs = append(signs, run[:8], run[len(run)-8:], hex.EncodeToString([]byte(run[:8])))
		for skip := range 3 {
			signs = append(signs, b64(run[skip:skip+6]), base64.URLEncoding.EncodeToString([]byte(run[skip:skip+6])))
		}
	}
	return signs
}

func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// secretSource is one way to give the Secret s its values. files has the rest of the kustomization under "".
type secretSource struct {
	name string
	// field is the one that holds the values in the clear, if any.
	field string
	files func(values map[string]string) map[string]string
}

const emptySecret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n"

func eachValue(values map[string]string, spell func(key, value string) string) (s string) {
	for _, key := range []string{"word", "auth", "pin"} {
		s += spell(key, values[key])
	}
	return s
}

var secretSources = []secretSource{
	{name: "stringData", field: "stringData", files: func(values map[string]string) map[string]string {
		return map[string]string{"s.yaml": emptySecret + "stringData: " + asJSON(values) + "\n"}
	}},
	{name: "data", files: func(values map[string]string) map[string]string {
		data := eachValue(values, func(key, value string) string { return "  " + key + ": " + b64(value) + "\n" })
		original := asJSON(asJSON(map[string]any{"data": map[string]string{"word": b64(values["word"])}}))
		return map[string]string{
			"s.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: s, annotations: {kapp.k14s.io/original: " + original + "}}\ndata:\n" + data,
		}
	}},
	{name: "generator", files: func(values map[string]string) map[string]string {
		return map[string]string{
			"":       "secretGenerator: [{name: s, literals: [" + asJSON("word="+values["word"]) + "], envs: [s.env], files: [pin]}]\n",
			"s.yaml": "", "s.env": "auth=" + values["auth"] + "\n", "pin": values["pin"],
		}
	}},
	{name: "patch", field: "stringData", files: func(values map[string]string) map[string]string {
		patch := []any{map[string]any{"op": "add", "path": "/stringData", "value": values}}
		return map[string]string{"": "patches: [{target: {kind: Secret}, patch: " + asJSON(asJSON(patch)) + "}]\n", "s.yaml": emptySecret}
	}},
}

// copyForms each return the fields that hold a copy, as YAML.
var copyForms = []func(m markers) string{
	func(m markers) string { return "whole: " + asJSON(m.word) },
	func(m markers) string { return "number: " + m.pin },
	func(m markers) string { return "keys: {" + m.part + ": a, " + asJSON("x/"+m.word) + ": b}" },
	func(m markers) string { return "args: [--fast, " + asJSON("--word="+m.word) + "]" },
	func(m markers) string { return "script: " + asJSON("set -e\nlogin "+m.part+"\nrun\nexit\n") },
	func(m markers) string { return "long: " + asJSON(strings.Repeat("-", 290)+m.word) },
	func(m markers) string { return "base64: " + b64(m.word) },
	func(m markers) string { return "shifted: [" + b64("-"+m.word+"-") + ", " + b64("--"+m.part+"-") + "]" },
	func(m markers) string { return "urlSafe: " + base64.RawURLEncoding.EncodeToString([]byte(m.word)) },
	func(m markers) string { return "hex: x" + hex.EncodeToString([]byte(m.word)) },
	func(m markers) string { return "query: " + asJSON("https://example.com/?w="+url.QueryEscape(m.word)) },
	func(m markers) string { return "path: " + asJSON("/a/"+url.PathEscape(m.word)) },
	func(m markers) string { return "json: " + asJSON(`{"w":`+asJSON(m.word)+`}`) },
	func(m markers) string { return "quoted: " + asJSON("w = "+strconv.Quote(m.word)) },
}

// chooseCopies deals the forms to the sources, so that every form is used whatever the seed, and adds one more.
func chooseCopies(dice *rand.Rand, source int) []func(markers) string {
	order := rand.New(rand.NewPCG(*secretsSeed, 0)).Perm(len(copyForms))
	extra := dice.IntN(len(order))
	var chosen []func(markers) string
	for i, form := range order {
		if i%len(secretSources) == source || i == extra {
			chosen = append(chosen, copyForms[form])
		}
	}
	return chosen
}

// plant returns a kustomization with some markers in a Secret, and copies of the same or of others.
func plant(source secretSource, copies []func(markers) string, inSecret, copied markers) map[string]string {
	files := source.files(map[string]string{"word": inSecret.word, "auth": "admin:" + inSecret.part, "pin": inSecret.pin})
	kustomization := "resources: [s.yaml, copies.yaml]\n" + files[""]
	delete(files, "")
	spec := fmt.Sprintf("  stays: %s # kpt-set: ${word}\n  cut: unset\n  pin: 0\n", asJSON(copied.word))
	for _, form := range copies {
		spec += "  " + form(copied) + "\n"
	}
	if source.field != "" {
		kustomization += fmt.Sprintf(`replacements:
- source: {kind: Secret, fieldPath: %[1]s.auth, options: {delimiter: ":", index: 1}}
  targets: [{select: {kind: Device}, fieldPaths: [spec.cut]}]
- source: {kind: Secret, fieldPath: %[1]s.pin}
  targets: [{select: {kind: Device}, fieldPaths: [spec.pin]}]
`, source.field)
	}
	files["kustomization.yaml"] = kustomization
	files["copies.yaml"] = "apiVersion: example.com/v1\nkind: Device\nmetadata: {name: d}\nspec:\n" + spec
	files["setters.yaml"] = emptySecret + "stringData:\n  word: " + asJSON(inSecret.word) + " # kpt-set: ${word}\n"
	return files
}
