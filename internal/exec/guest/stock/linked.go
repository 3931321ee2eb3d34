package stock

import _ "embed"

// LinkedVersion is the kustomize release whose library is in go.mod. A test keeps it true.
const LinkedVersion = "v5.8.2"

// Linked builds with the library in go.mod.
var Linked = Builder{Version: LinkedVersion}

// Source is the file that workers compile against other releases.
//
//go:embed stock.go
var Source string
