package loopback

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
)

// The media types by which helm knows a chart in an OCI registry.
const (
	manifestType = "application/vnd.oci.image.manifest.v1+json"
	configType   = "application/vnd.cncf.helm.config.v1+json"
	archiveType  = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
)

type descriptor struct {
	MediaType string `json:"mediaType"`
	Digest    string `json:"digest"`
	Size      int    `json:"size"`
}

type imageManifest struct {
	SchemaVersion int          `json:"schemaVersion"`
	Config        descriptor   `json:"config"`
	Layers        []descriptor `json:"layers"`
}

// addRegistry serves the part of the OCI distribution API that a pull needs.
func (s *Server) addRegistry(address string, charts []chartVersion) {
	host, prefix, _ := strings.Cut(place(address), "/")
	s.pages[host+"/v2/"] = page{status: http.StatusOK}
	tags := map[string][]string{}
	for _, chart := range charts {
		repository := path.Join(host, "v2", prefix, chart.Name)
		config := s.addContent(repository+"/blobs/", configType, asJSON(chart))
		archive := s.addContent(repository+"/blobs/", archiveType, chart.archive)
		content := asJSON(imageManifest{SchemaVersion: 2, Config: config, Layers: []descriptor{archive}})
		manifest := s.addContent(repository+"/manifests/", manifestType, content)

		tag := strings.ReplaceAll(chart.Version, "+", "_") // as helm pushes it, since a tag cannot hold a plus
		s.pages[repository+"/manifests/"+tag] = s.pages[repository+"/manifests/"+manifest.Digest]
		tags[repository] = append(tags[repository], tag)
	}
	for repository, list := range tags {
		s.pages[repository+"/tags/list"] = page{status: http.StatusOK, body: asJSON(map[string][]string{"tags": list})}
	}
}

// addContent serves body under its digest.
func (s *Server) addContent(dir, mediaType string, body []byte) descriptor {
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256(body))
	header := http.Header{"Content-Type": {mediaType}, "Content-Length": {strconv.Itoa(len(body))}, "Docker-Content-Digest": {digest}}
	s.pages[dir+digest] = page{status: http.StatusOK, header: header, body: body}
	return descriptor{MediaType: mediaType, Digest: digest, Size: len(body)}
}

func asJSON[T chartVersion | imageManifest | map[string][]string](value T) []byte {
	data, _ := json.Marshal(value) // only strings and numbers
	return data
}
