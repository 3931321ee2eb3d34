package loopback

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"path"

	"go.yaml.in/yaml/v3"

	"github.com/kustcheck/kustcheck/cases"
	"github.com/kustcheck/kustcheck/internal/files/tree"
)

// index is a Helm repository's index.yaml.
type index struct {
	APIVersion string                    `yaml:"apiVersion"`
	Entries    map[string][]chartVersion `yaml:"entries"`
}

type chartVersion struct {
	APIVersion string   `yaml:"apiVersion"`
	Name       string   `yaml:"name"`
	Version    string   `yaml:"version"`
	URLs       []string `yaml:"urls"`
}

func (s *Server) addCharts(charts cases.ChartRepository, files cases.Tree) error {
	publish := func(name string, body []byte) {
		s.pages[path.Join(place(charts.URL), name)] = page{status: http.StatusOK, body: body}
	}
	listing := index{APIVersion: "v1", Entries: map[string][]chartVersion{}}
	for _, dir := range charts.From {
		var chart chartVersion
		if err := yaml.Unmarshal(files[dir+"/Chart.yaml"].Data, &chart); err != nil {
			return fmt.Errorf("served/%s/Chart.yaml: %w", dir, err)
		}
		archive, err := pack(chart.Name, tree.Under(files, dir))
		if err != nil {
			return fmt.Errorf("served/%s: %w", dir, err)
		}
		chart.URLs = []string{chart.Name + "-" + chart.Version + ".tgz"}
		publish(chart.URLs[0], archive)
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
