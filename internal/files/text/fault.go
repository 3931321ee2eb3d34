package text

// Fault ties an error to its file, for a caller that sorts errors by file. It adds nothing to the message.
type Fault struct {
	File string
	Err  error
}

func (f *Fault) Error() string { return f.Err.Error() }

func (f *Fault) Unwrap() error { return f.Err }
