package child

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/kustcheck/kustcheck/internal/exec/guest/trace"
)

// The arguments that make a probe do something other than kustomize would.
const (
	// ServeArgument makes it answer Requests.
	ServeArgument = "kustcheck-serve"
	// TablesArgument makes it print the tables of its files, as a JSON list.
	TablesArgument = "kustcheck-tables"
)

// RecordVariable names the file to which an ordinary run adds its trace.Record, as a line of JSON.
const RecordVariable = "KUSTCHECK_RECORD"

// Main runs the probe. command is kustomize's own main function.
func Main(command func()) {
	switch strings.Join(os.Args[1:], " ") {
	case ServeArgument:
		serve()
	case TablesArgument:
		fmt.Println("[" + strings.Join(trace.Tables(), ",") + "]")
	default:
		trace.Continue(trace.Settings{Comparisons: true})
		defer writeRecord()
		command()
	}
}

// Exit is os.Exit for kustomize's main function.
func Exit(code int) {
	writeRecord()
	os.Exit(code)
}

// writeRecord ignores errors: the run then only counts as having reached nothing.
func writeRecord() {
	if file, err := os.OpenFile(os.Getenv(RecordVariable), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		defer file.Close()
		_ = json.NewEncoder(file).Encode(trace.Stop(true))
	}
}
