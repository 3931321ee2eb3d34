package secrets

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
	"github.com/kustcheck/kustcheck/internal/kube/yamlnode"
)

const (
	alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits   = "0123456789"
	// shortestRandom is the length from which letters mixed with digits look like a password.
	shortestRandom = 8
	// unmistakable is the length from which letters are no ordinary word, and a random value is no name.
	unmistakable = 12
	// base64Line is the length of a line of a key or a certificate, which has no parts.
	base64Line = 64
)

// isWord reports whether a value could as well be a field's name or a word of a sentence.
func isWord(s string) bool { return len(s) < unmistakable && strings.Trim(s, alphabet) == "" }

var (
	alphanumeric = regexp.MustCompile(`[a-zA-Z0-9]+`)
	apiVersion   = regexp.MustCompile(`^v\d+(alpha|beta)\d+$`)
	// token is what stands between the punctuation of a configuration file or a URL.
	token = regexp.MustCompile(`[^\s"'` + "`" + `:=@,;&?()<>{}\[\]]+`)
	// credential finds a password by the text around it, as the first group.
	credential = []*regexp.Regexp{namedPassword, passwordInURL, regexp.MustCompile(`^[\w.@-]+:([^\s/]\S*)$`)}
)

// looksRandom reports whether s has a run of at least n letters and digits that reads as no word or version.
func looksRandom(s string, n int) bool {
	return slices.ContainsFunc(alphanumeric.FindAllString(s, -1), func(run string) bool {
		first, last := strings.IndexAny(run, digits), strings.LastIndexAny(run, digits)
		mixed := first >= 0 && strings.ContainsAny(run, alphabet) && (first < last || run != strings.ToLower(run))
		return len(run) >= n && mixed && !apiVersion.MatchString(run)
	})
}

// parts returns what is secret by itself in a longer value, such as a URL or a configuration file. The
// rest of such a value, like a host's name, turns up in many places that have nothing to hide.
func parts(value string) (found []string) {
	if !utf8.ValidString(value) {
		return nil
	}
	for _, pattern := range credential {
		for _, m := range pattern.FindAllStringSubmatch(value, -1) {
			if !strings.ContainsAny(m[1][:1], "${<") { // a variable
				unescaped, _ := url.PathUnescape(m[1])
				found = append(found, m[1], unescaped)
			}
		}
	}
	for _, t := range token.FindAllString(value, -1) {
		if !looksRandom(t, shortestRandom) {
			continue
		}
		found = append(found, t)
		if len(t) >= base64Line && !strings.ContainsAny(t, ".-_") {
			continue
		}
		for _, run := range alphanumeric.FindAllString(t, -1) {
			if looksRandom(run, shortestRandom) {
				found = append(found, run)
			}
		}
		// As the auth of a Docker config is.
		if decoded, err := base64.RawStdEncoding.DecodeString(t); err == nil {
			found = append(found, parts(string(decoded))...)
		}
	}
	return found
}

// asScalar spells a value as it is once a replacement has put it in a number or a boolean: 0x10 is 16.
func asScalar(value string) string {
	if len(value) > 64 {
		return ""
	}
	parsed, _ := manifest.FromNode(yamlnode.Plain(value))
	return manifest.Text(parsed)
}

// spellings returns a value in each of the encodings that are looked for.
func spellings(value string) []string {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	asJSON, _ := json.Marshal(value) // a string cannot fail
	list := []string{
		value, hex.EncodeToString([]byte(value)), strings.ReplaceAll(value, "'", "''"),
		url.QueryEscape(value), url.PathEscape(value), url.User(value).String(), strings.ReplaceAll(url.QueryEscape(value), "+", "%20"),
	}
	for _, quoted := range []string{string(asJSON), strconv.Quote(value), strconv.QuoteToASCII(value)} {
		list = append(list, inner(quoted), inner(strconv.Quote(inner(quoted))))
	}
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		list = append(list, encoding.EncodeToString([]byte(value)))
		// Within longer data a value starts at one of three offsets, and shares a character at each end.
		for offset := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, offset), value...))
			list = append(list, encoded[(offset*8+5)/6:(offset+len(value))*8/6])
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}
