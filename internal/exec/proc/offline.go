package proc

// Offline returns the variables that keep git and HTTP clients off the network. Inputs that name a
// remote are refused before they run; this stops any that were not seen. Nothing can listen on port 0.
func Offline() []string {
	return []string{"GIT_ALLOW_PROTOCOL=none", "HTTP_PROXY=http://127.0.0.1:0", "HTTPS_PROXY=http://127.0.0.1:0", "NO_PROXY=", "no_proxy="}
}
