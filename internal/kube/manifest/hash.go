package manifest

import "regexp"

// HashAlphabet holds the characters of the suffix that kustomize gives a generated name.
const HashAlphabet = "2456789bcdfghkmt"

var hashedName = regexp.MustCompile(`^(.+)-([` + HashAlphabet + `]{10})$`)

// SplitHash returns a name without its hash suffix, and the hash or "".
func SplitHash(name string) (stem, hash string) {
	if m := hashedName.FindStringSubmatch(name); m != nil {
		return m[1], m[2]
	}
	return name, ""
}
