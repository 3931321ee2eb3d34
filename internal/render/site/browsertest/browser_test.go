// Package browsertest drives the site in headless Chromium. Run it with `make browser-test`.
package browsertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestSite(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(20 * time.Second)
	RunSpecs(t, "site")
}

// testingT is what specs and benchmarks have in common.
type testingT interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// kustcheck runs the binary outside the checkout, and returns its stdout.
func kustcheck(t testingT, wantCode int, args ...string) []byte {
	t.Helper()
	g := NewWithT(t)
	g.Expect(os.Getenv("KUSTCHECK")).NotTo(BeEmpty(), "KUSTCHECK must name the binary")
	cmd := exec.Command(os.Getenv("KUSTCHECK"), args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = os.TempDir(), &stderr
	out, err := cmd.Output()
	g.Expect(cmd.ProcessState.ExitCode()).To(Equal(wantCode), "%v: %s", err, &stderr)
	return out
}

func findBrowser() (string, error) {
	for _, name := range []string{os.Getenv("CHROME_BIN"), "chromium", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no browser: install chromium, or set CHROME_BIN")
}

// tab shows one local file. Any console message, and any request for something else, fails the test.
type tab struct {
	*WithT
	ctx context.Context
	url string

	mu       sync.Mutex
	problems []string
}

func openTab(t testingT, html []byte) *tab {
	t.Helper()
	file := filepath.Join(t.TempDir(), "site.html")
	b := &tab{WithT: NewWithT(t), url: (&url.URL{Scheme: "file", Path: file}).String()}
	b.Expect(os.WriteFile(file, html, 0o666)).To(Succeed())
	browser, err := findBrowser()
	b.Expect(err).NotTo(HaveOccurred())

	ctx, stop := context.WithTimeout(context.Background(), 20*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browser), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-proxy-server", true),
	)...)
	t.Cleanup(stop)
	b.ctx, stop = chromedp.NewContext(ctx, chromedp.WithListener(b.watch))
	t.Cleanup(stop)
	t.Cleanup(b.expectQuiet)
	b.resize(1400, 900)
	b.do(chromedp.Navigate(b.url))
	return b
}

func (b *tab) watch(event any) {
	var problem string
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; address != b.url && address != "data:," {
			problem = "request: " + address
		}
	case *runtime.EventExceptionThrown:
		problem = "exception: " + cmp.Or(event.ExceptionDetails.Exception, &runtime.RemoteObject{}).Description
	case *runtime.EventConsoleAPICalled:
		problem = fmt.Sprint("console.", event.Type)
	case *log.EventEntryAdded:
		problem = "log: " + event.Entry.Text
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if problem != "" {
		b.problems = append(b.problems, problem)
	}
}

// drain returns the problems so far, and forgets them.
func (b *tab) drain() (problems []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	problems, b.problems = b.problems, nil
	return problems
}

func (b *tab) expectQuiet() {
	b.THelper()
	b.Expect(b.drain()).To(BeEmpty())
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.THelper()
	b.Expect(chromedp.Do(b.ctx, steps...)).To(Succeed())
}

// eval returns the value of a JavaScript expression, made from a format.
func eval[T any](b *tab, format string, args ...any) T {
	b.THelper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	b.Expect(err).NotTo(HaveOccurred())
	return value
}

// visit goes to a fragment, and waits until its view is drawn.
func (b *tab) visit(fragment string) {
	b.THelper()
	eval[bool](b, `location.hash === %[1]q || new Promise(done => {
		addEventListener('hashchange', () => done(true), {once: true});
		location.hash = %[1]q;
	})`, fragment)
}

// texts returns the text of each element that a selector matches.
func (b *tab) texts(selector string) []string {
	b.THelper()
	return eval[[]string](b, `[...document.querySelectorAll(%q)].map(element => element.textContent)`, selector)
}

// seen is texts as they are drawn: what CSS hides is left out.
func (b *tab) seen(selector string) []string {
	b.THelper()
	return eval[[]string](b, `[...document.querySelectorAll(%q)].map(element => element.innerText)`, selector)
}

func (b *tab) resize(width, height int) { b.do(chromedp.EmulateViewport(int64(width), int64(height))) }

func (b *tab) fragment() string { return eval[string](b, `location.hash`) }

// showAll presses "Show more" until nothing is left.
func (b *tab) showAll() {
	eval[bool](b, `(() => { for (let more; more = document.querySelector('.more:not([hidden])');) more.click(); return true; })()`)
}

// copied presses a button, and returns what that has put on the clipboard, by pasting it.
func (b *tab) copied(button string) string {
	b.THelper()
	b.click(button)
	b.Eventually(b.texts).WithArguments("#announce").Should(HaveExactElements(HavePrefix("Copied")))
	eval[bool](b, `announce(''), document.body.appendChild(document.createElement('textarea')).focus(), true`)
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
	b.Expect(err).NotTo(HaveOccurred())
	return eval[string](b, `(box => (box.remove(), box.value))(document.activeElement)`)
}

func (b *tab) heading() string { return strings.Join(b.texts("h1"), "") }

// listed returns the IDs of the cases in the view.
func (b *tab) listed() []string { return b.texts(".facts code") }

func (b *tab) click(selector string) {
	b.THelper()
	b.Expect(b.texts(selector)).NotTo(BeEmpty(), selector) // or the driver would wait for it
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// enter sets a control's value as choosing or pasting does.
func (b *tab) enter(id, value string) {
	b.THelper()
	eval[bool](b, `(control => {
		control.value = %[1]q;
		if (control.value !== %[1]q) throw new Error('no such choice');
		return ['input', 'change'].every(type => control.dispatchEvent(new Event(type)));
	})(document.getElementById(%[2]q))`, value, id)
}
