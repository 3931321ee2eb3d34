package loopback

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// index is a Helm repository's index.yaml.
type index struct {
	APIVersion string                    `yaml:"apiVersion"`
	Entries    map[string][]chartVersion `yaml:"entries"`
}

// chartVersion is what an index and a registry repeat of a Chart.yaml.
type chartVersion struct {
	APIVersion string   `yaml:"apiVersion" json:"apiVersion"`
	Name       string   `yaml:"name" json:"name"`
	Version    string   `yaml:"version" json:"version"`
	URLs       []string `yaml:"urls" json:"-"`

	archive []byte
}

func (s *Server) addCharts(repository cases.ChartRepository, files cases.Tree) error {
	charts := make([]chartVersion, len(repository.From))
	for i, dir := range repository.From {
		err := yaml.Unmarshal(files[dir+"/Chart.yaml"].Data, &charts[i])
		if err != nil {
			return fmt.Errorf("served/%s/Chart.yaml: %w", dir, err)
		}
		if charts[i].archive, err = pack(charts[i].Name, tree.Under(files, dir)); err != nil {
			return fmt.Errorf("served/%s: %w", dir, err)
		}
	}
	if strings.HasPrefix(repository.URL, "oci:") {
		s.addRegistry(repository.URL, charts)
		return nil
	}
	return s.addIndex(repository.URL, charts)
}

func (s *Server) addIndex(address string, charts []chartVersion) error {
	publish := func(name string, body []byte) {
		s.pages[path.Join(place(address), name)] = page{status: http.StatusOK, body: body}
	}
	listing := index{APIVersion: "v1", Entries: map[string][]chartVersion{}}
	for _, chart := range charts {
		chart.URLs = []string{chart.Name + "-" + chart.Version + ".tgz"}
		publish(chart.URLs[0], chart.archive)
		listing.Entries[chart.Name] = append(listing.Entries[chart.Name], chart)
	}
	content, err := yaml.Marshal(listing)
	publish("index.yaml", content)
	return err
}

// pack returns a chart's archive, which holds its files in a directory of its name.
func pack(name string, files cases.Tree) ([]byte, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	for _, file := range files.Paths() {
		data := files[file].Data
		if err := archive.WriteHeader(&tar.Header{Name: name + "/" + file, Mode: 0o644, Size: int64(len(data))}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipper.Close())
	return packed.Bytes(), err
}
