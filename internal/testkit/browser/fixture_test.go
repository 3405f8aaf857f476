package browser

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

const root = "../../.."

var (
	store = flag.String("store", "", "serve this store instead of the starter model")

	site    string          // the address that rnago ui printed
	browser context.Context // nil without Chromium
)

func TestMain(m *testing.M) {
	flag.Parse()
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) error {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		return err
	} else if err != nil {
		m.Run()
		return nil
	}
	dir, err := os.MkdirTemp("", "rnago-browser")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	stop, err := startSite(dir)
	if err != nil {
		return err
	}
	defer stop()

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")) // no internet, wherever this runs
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	defer stopAllocator()
	var stopBrowser func()
	browser, stopBrowser = chromedp.NewContext(allocator)
	defer stopBrowser()
	if err := chromedp.Do(browser); err != nil {
		return err
	}
	m.Run()
	return nil
}

// startSite builds rnago and runs its ui command.
func startSite(dir string) (stop func(), err error) {
	if printed, err := exec.Command("go", "-C", root, "build", "-o", dir, "./cmd/rnago").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, printed)
	}
	ui := exec.Command(filepath.Join(dir, "rnago"), "ui", "--port", "0")
	if *store != "" {
		ui.Args = append(ui.Args, "--store", *store)
	}
	ui.Stderr = os.Stderr
	out, err := ui.StdoutPipe()
	if err := errors.Join(err, ui.Start()); err != nil {
		return nil, err
	}
	stop = func() { _, _ = ui.Process.Kill(), ui.Wait() }
	line, _ := bufio.NewReader(out).ReadString('\n')
	if site = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line); site == "" {
		stop()
		return nil, fmt.Errorf("rnago ui printed %q", line)
	}
	return stop, nil
}

// A tab is one test's page.
type tab struct {
	*testing.T
	ctx context.Context
}

// open opens a tab. The test fails if a page in it breaks the content security policy, throws, or asks another host for anything.
func open(t *testing.T, width int64, path string) tab {
	if browser == nil {
		t.Skip("chromium is not installed")
	}
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	var watchers sync.WaitGroup
	watchers.Go(func() {
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "Content Security Policy")) {
				t.Errorf("the console says: %s", m.Text)
			}
		}
	})
	watchers.Go(func() {
		for r, err := range requests {
			if err == nil && !strings.HasPrefix(r.Request.URL, site+"/") && !strings.HasPrefix(r.Request.URL, "data:") {
				t.Errorf("the page asked for %s", r.Request.URL)
			}
		}
	})
	t.Cleanup(func() { closeTab(); cancel(); watchers.Wait() })
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate(site+path))
	return b
}

type step = chromedp.Action[chromedp.Void]

func (b tab) do(steps ...step) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// follow runs steps that lead to another page, and returns its HTTP status.
func (b tab) follow(steps ...step) int {
	b.Helper()
	response, err := chromedp.RunResponse(b.ctx, steps...)
	if err != nil {
		b.Fatal(err)
	}
	return int(response.Status)
}

func get[T any](b tab, action chromedp.Action[T]) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.Fatal(err)
	}
	return value
}

func eval[T any](b tab, script string) T {
	b.Helper()
	return get(b, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// shows checks that the page's visible text holds the phrases, in order.
func (b tab) shows(phrases ...string) {
	b.Helper()
	text := eval[string](b, `document.querySelector("main").innerText`)
	rest := text
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			b.Fatalf("%s does not show %q in its place:\n%.2000s", get(b, chromedp.Location()), phrase, text)
		}
	}
}

func (b tab) isAt(path string) {
	b.Helper()
	if at := get(b, chromedp.Location()); at != site+path {
		b.Fatalf("the address is %s, want %s", at, path)
	}
}
