package protocol

import _ "embed"

// Source is the file that adapters built outside this module compile in.
//
//go:embed protocol.go
var Source string
