package web_test

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/kishi/kishi/internal/cli"
	"github.com/kishi/kishi/internal/tools/testenv"
	"github.com/kishi/kishi/web"
)

var screenshots = flag.String("screenshots", "", "folder to save screenshots in")

// browser is started once, by the first test that needs it.
var browser struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// TestMain lets the test binary stand in for kishi, so that a test can kill a real server.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		os.Exit(cli.Run(os.Args[1:], cli.Env{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, App: web.App()}))
	}
	m.Run()
	if browser.stop != nil {
		browser.stop()
	}
}

func startBrowser(t testing.TB) context.Context {
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	program := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	browser.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(program),
			chromedp.WSURLReadTimeout(*waitTimeout),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("accept-lang", "en"),
			chromedp.Flag("mute-audio", true),
		)
		if os.Geteuid() == 0 {
			options = append(options, chromedp.NoSandbox)
		}
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		browser.ctx, browser.stop, browser.err = ctx, func() { cancel(); release() }, chromedp.Do(ctx)
	})
	if browser.err != nil {
		t.Fatal(browser.err)
	}
	return browser.ctx
}

var waitTimeout = flag.Duration("wait", 90*time.Second, "how long to wait for anything, on however busy a machine")

// site is "kishi serve" in a process of its own, on loopback.
type site struct {
	t       testing.TB
	url     string
	flags   []string
	process *exec.Cmd
}

func serve(t testing.TB, flags ...string) *site {
	startBrowser(t)
	s := &site{t: t, flags: append([]string{"--no-open", "--data", t.TempDir()}, flags...)}
	s.start("127.0.0.1:0")
	t.Cleanup(s.kill)
	return s
}

func self(t testing.TB) string {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func (s *site) start(address string) {
	s.process = exec.Command(self(s.t), append([]string{"serve", "--addr", address}, s.flags...)...)
	var complaints strings.Builder
	s.process.Stderr = &complaints
	out, err := s.process.StdoutPipe()
	err = cmp.Or(err, s.process.Start())
	if err != nil {
		s.t.Fatal(err)
	}
	if _, err := fmt.Fscan(out, &s.url); err != nil {
		s.kill()
		s.t.Fatal(err, &complaints)
	}
}

// kill is kill -9.
func (s *site) kill() {
	_ = s.process.Process.Kill() // it may have quit
	_ = s.process.Wait()
}

// restart starts a killed server again at the same address.
func (s *site) restart() {
	address, _ := url.Parse(s.url)
	s.start(address.Host)
}

// post calls the API, and returns the "id" of its answer.
func (s *site) post(route, body string) int {
	s.t.Helper()
	response, err := http.Post(s.url+"api/"+route, "", strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	var answer struct {
		ID    int
		Error string
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || answer.Error != "" {
		s.t.Fatal(route, err, answer.Error)
	}
	return answer.ID
}

// page is the app in a tab.
type page struct {
	t     testing.TB
	ctx   context.Context
	site  *site
	close func()
}

// newTab opens a window, since a tab behind another is hidden and so rests.
func (s *site) newTab() *page {
	s.t.Helper()
	blank := target.CreateTargetParams{URL: "about:blank", NewWindow: new(true)}
	window, err := chromedp.CallBrowser(browser.ctx, target.CreateTarget, blank)
	if err != nil {
		s.t.Fatal(err)
	}
	ctx, cancel := chromedp.NewContext(browser.ctx, chromedp.WithTargetID(window.TargetID))
	p := &page{t: s.t, ctx: ctx, site: s}
	p.do(chromedp.EmulateViewport(1280, 800))

	// A script's exception, a missing message or a breach of the content policy fails the test.
	var watcher sync.WaitGroup
	messages := chromedp.Console(ctx)
	watcher.Go(func() {
		for message, err := range messages {
			if text := fmt.Sprint(message); err == nil && !strings.Contains(text, "Failed to load resource") {
				s.t.Errorf("the console says %s", text)
			}
		}
	})
	p.close = sync.OnceFunc(func() {
		cancel()
		watcher.Wait()
	})
	s.t.Cleanup(p.close)
	return p
}

// open shows the page at an address such as "#/games".
func (s *site) open(hash string) *page {
	s.t.Helper()
	p := s.newTab()
	p.do(chromedp.Navigate(s.url + hash))
	p.waitFor("main > *")
	return p
}

// openGame makes a game as POST /api/games does, and shows it.
func (s *site) openGame(body string) *page {
	s.t.Helper()
	return s.open(fmt.Sprint("#/game/", s.post("games", body)))
}

func (s *site) openRecord(text string) *page {
	s.t.Helper()
	return s.open(fmt.Sprint("#/game/", s.post("import", text)))
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func evaluate[T any](p *page, format string, args ...any) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *page) text(selector string) string {
	return evaluate[string](p, "(e => e?.value || e?.textContent || '')(document.querySelector(%q))", selector)
}

func (p *page) count(selector string) int {
	return evaluate[int](p, "document.querySelectorAll(%q).length", selector)
}

func (p *page) waitUntil(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(*waitTimeout); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.screenshot("failure")
			p.t.Fatalf("gave up waiting for %s; the page says %q", what, evaluate[string](p, "document.body.innerText"))
		}
	}
}

func (p *page) waitForText(selector, text string) {
	p.t.Helper()
	p.waitUntil(text, func() bool { return strings.Contains(p.text(selector), text) })
}

func (p *page) waitFor(selector string) {
	p.t.Helper()
	p.waitUntil(selector, func() bool { return p.count(selector) > 0 })
}

func (p *page) waitForCount(selector string, want int) {
	p.t.Helper()
	p.waitUntil(fmt.Sprint(want, " of ", selector), func() bool { return p.count(selector) == want })
}

// middle returns the middle of the first element that matches, once there is one on the screen.
func (p *page) middle(selector string) (x, y float64) {
	p.t.Helper()
	var at []float64
	p.waitUntil(selector, func() bool {
		at = evaluate[[]float64](p, `(e => {
			e?.scrollIntoView({block: "nearest"});
			const r = e?.getBoundingClientRect();
			return r?.width ? [r.x + r.width / 2, r.y + r.height / 2] : [];
		})(document.querySelector(%q))`, selector)
		return len(at) > 0
	})
	return at[0], at[1]
}

func (p *page) click(selector string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.middle(selector)))
}

// press clicks the button of a name.
func (p *page) press(name string) {
	p.t.Helper()
	p.click(fmt.Sprintf(`[data-do=%q]:enabled`, name))
}

func cell(name string) string { return fmt.Sprintf(`[data-cell=%q]`, name) }
func man(name string) string  { return fmt.Sprintf(`.men > [data-at=%q]`, name) }

// play clicks cells, the last of which makes a move, and waits for the move to be shown.
func (p *page) play(cells ...string) {
	p.t.Helper()
	before := p.text("#moves [aria-current]")
	for _, name := range cells {
		p.click(cell(name))
	}
	p.waitUntil("the move", func() bool { return p.text("#moves [aria-current]") != before })
}

func (p *page) keys(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, options...))
}

// choose sets fields of the open dialog in order, from names and values.
func (p *page) choose(fields ...string) {
	p.t.Helper()
	p.waitFor("dialog[open] form")
	for i := 0; i < len(fields); i += 2 {
		evaluate[bool](p, `((name, value) => {
			const all = [...document.querySelectorAll("dialog [name=" + name + "]")];
			const field = all.find((e) => e.type === "radio" && e.value === value) ?? all.find((e) => e.type !== "radio");
			Object.assign(field, {value, checked: true});
			return ["input", "change"].every((type) => field.dispatchEvent(new Event(type, {bubbles: true})));
		})(%q, %q)`, fields[i], fields[i+1])
	}
}

// newGame fills in the form and starts the game.
func (p *page) newGame(fields ...string) {
	p.t.Helper()
	evaluate[string](p, `document.querySelector("main > *").id = "old"`)
	p.press("new")
	p.choose(fields...)
	p.press("start")
	p.waitForCount("#old", 0)
}

func (p *page) screenshot(name string) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
