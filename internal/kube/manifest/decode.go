package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Decode fills a struct from a parsed document, as the API server would: unknown fields are dropped, and a field of
// the wrong type is an error.
func Decode(doc, into any) error {
	data, err := json.Marshal(doc)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: the field %s cannot hold this %s", Identify(doc), wrong.Field, wrong.Value)
	}
	return err
}

// FromJSON parses one JSON value, and keeps the digits of its numbers.
func FromJSON(data []byte) (v any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&v)
	return v, err
}

// Split cuts what kustomize printed into its documents, without parsing them. Each keeps its last line break.
func Split(output string) []string {
	docs := strings.SplitAfter(output, "\n---\n")
	for i := range docs[:len(docs)-1] {
		docs[i] = strings.TrimSuffix(docs[i], "---\n")
	}
	return docs
}
