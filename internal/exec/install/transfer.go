package install

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"time"
)

const (
	// stallTime ends a download during which nothing arrives.
	stallTime = time.Minute
	// maxPause bounds the wait that a server can ask for.
	maxPause = time.Minute
)

// pauses are the waits between the tries of one download.
var pauses = []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}

// statusError is an answer other than 200.
type statusError struct {
	url, status string
	code        int
	retryAfter  time.Duration
}

func (e *statusError) Error() string { return e.url + ": " + e.status }

// Download fetches url as the file dest, and tries again after a failure that may pass.
func (in Installer) Download(ctx context.Context, url, dest string) error {
	for try := 0; ; try++ {
		err := in.transfer(ctx, url, dest)
		switch {
		case err == nil || ctx.Err() != nil || !mayPass(err):
			return err
		case try == len(pauses):
			return fmt.Errorf("%w (tried %d times)", err, try+1)
		}
		pause := pauses[try]
		if status, ok := errors.AsType[*statusError](err); ok {
			pause = max(pause, min(status.retryAfter, maxPause))
		}
		in.logf("  %v; trying again in %s", err, pause)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

// mayPass is true of a busy server and of a connection that was cut. A host that cannot be reached at all
// is not asked again, so that a machine without a network says so at once.
func mayPass(err error) bool {
	if status, ok := errors.AsType[*statusError](err); ok {
		return status.code >= http.StatusInternalServerError ||
			status.code == http.StatusTooManyRequests || status.code == http.StatusRequestTimeout
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return false
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, onDisk := errors.AsType[*fs.PathError](err)
	return !untrusted && !onDisk && !errors.Is(err, errTooLarge)
}

func (in Installer) transfer(ctx context.Context, url, dest string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallTime, func() { cancel(fmt.Errorf("nothing arrived for %s", stallTime)) })
	defer stall.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // a date counts as no wish
		return &statusError{url: url, status: response.Status, code: response.StatusCode, retryAfter: time.Duration(seconds) * time.Second}
	}
	var received int64
	total := response.ContentLength
	reported := time.Now()
	err = writeExecutable(dest, io.TeeReader(response.Body, progressFunc(func(n int) {
		stall.Reset(stallTime)
		received += int64(n)
		if time.Since(reported) > 2*time.Second {
			reported = time.Now()
			in.logf("  %d of %d MB", received>>20, max(total, received)>>20)
		}
	})))
	if err != nil {
		return fmt.Errorf("%s: the download broke off: %w", url, err)
	}
	return nil
}

type progressFunc func(n int)

func (f progressFunc) Write(p []byte) (int, error) {
	f(len(p))
	return len(p), nil
}
