// Package apiserver rewrites manifests so that spellings which the API server stores alike are equal.
package apiserver

import (
	"encoding/base64"

	"github.com/kustcheck/kustcheck/internal/kube/manifest"
)

// Normalize returns a copy of docs in which no field is null, a Secret's stringData is in its data,
// and equal quantities have one spelling. It adds no defaults, and leaves invalid values as they are.
func Normalize(docs []any) []any {
	normal := manifest.Clone(docs).([]any)
	for _, doc := range normal {
		id := manifest.Identify(doc)
		dropNulls(doc)
		if secret, ok := doc.(map[string]any); ok && id.Group == "" && id.Kind == "Secret" {
			mergeStringData(secret)
		}
		for _, path := range quantityPaths(id) {
			respellQuantities(doc, path)
		}
	}
	return normal
}

// helmValues are the keys under which Flux and Argo CD keep a chart's values. The server stores those
// as they come, and a null there removes one of the chart's defaults.
var helmValues = map[string]bool{"values": true, "valuesObject": true}

func dropNulls(v any) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			dropNulls(item)
		}
	case map[string]any:
		for key, field := range v {
			if field == nil {
				delete(v, key)
			} else if !helmValues[key] {
				dropNulls(field)
			}
		}
	}
}

// mergeStringData lets a key of stringData override the same key of data.
func mergeStringData(secret map[string]any) {
	data, isMap := secret["data"].(map[string]any)
	if !isMap && secret["data"] != nil {
		return
	}
	merged := map[string]any{}
	for key, value := range data {
		merged[key] = reencoded(value)
	}
	stringData, isMap := secret["stringData"].(map[string]any)
	for key, value := range stringData {
		if plain, ok := value.(string); ok {
			merged[key] = base64.StdEncoding.EncodeToString([]byte(plain))
			delete(stringData, key)
		}
	}
	if isMap && len(stringData) == 0 {
		delete(secret, "stringData")
	}
	secret["data"] = merged
	if len(merged) == 0 {
		delete(secret, "data")
	}
}

// reencoded takes the line breaks out of base64.
func reencoded(value any) any {
	encoded, isText := value.(string)
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	if !isText || err != nil {
		return value
	}
	return base64.StdEncoding.EncodeToString(decoded)
}
