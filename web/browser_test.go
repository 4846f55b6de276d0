package web_test

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/minishogi/shogigame"
	"github.com/kishi/kishi/internal/server"
	"github.com/kishi/kishi/internal/testenv"
	"github.com/kishi/kishi/internal/wudao/wudaogame"
	"github.com/kishi/kishi/web"
)

var screenshots = flag.String("screenshots", "", "folder to save screenshots in")

// page is the app in a real browser, served on loopback.
type page struct {
	t      *testing.T
	ctx    context.Context
	server *httptest.Server
}

func openPage(t *testing.T, token string) *page {
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	browser := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	srv := httptest.NewServer(server.New(server.Config{
		Games: []game.Game{gogame.Game{}, shogigame.Game{}, wudaogame.Game{}},
		App:   web.App(), Version: "test", Token: token, Engines: game.EngineOptions{Threads: 1},
	}))
	t.Cleanup(srv.Close)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	p := &page{t, ctx, srv}
	p.do(chromedp.EmulateViewport(1280, 800))

	// A script's exception or a breach of the content policy fails the test.
	var watcher sync.WaitGroup
	messages := chromedp.Console(ctx)
	watcher.Go(func() {
		for message, err := range messages {
			if text := fmt.Sprint(message); err == nil && !strings.Contains(text, "Failed to load resource") {
				t.Errorf("the console says %s", text)
			}
		}
	})
	t.Cleanup(func() {
		cancel()
		watcher.Wait()
	})
	p.do(chromedp.Navigate(srv.URL + "/?token=" + token))
	p.waitForText("#status", "Your move")
	return p
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func evaluate[T any](p *page, format string, args ...any) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *page) text(selector string) string {
	return evaluate[string](p, "document.querySelector(%q)?.textContent ?? ''", selector)
}

func (p *page) count(selector string) int {
	return evaluate[int](p, "document.querySelectorAll(%q).length", selector)
}

func (p *page) waitUntil(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s; the page says %q", what, strings.Fields(p.text("aside")))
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

// click presses the mouse in the middle of the first element that matches.
func (p *page) click(selector string) {
	p.t.Helper()
	p.waitFor(selector)
	at := evaluate[[2]float64](p, `(r => [r.x + r.width / 2, r.y + r.height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (p *page) clickCell(name string) {
	p.t.Helper()
	p.click(fmt.Sprintf(`[data-cell=%q] .target`, name))
}

// fillForm opens the new-game form, sets fields by name and submits it.
func (p *page) fillForm(gameName string, fields map[string]string) {
	p.t.Helper()
	p.click("#game-" + gameName)
	p.waitFor("#game-" + gameName + `[aria-pressed="true"]`)
	p.click("#new-game")
	p.waitFor("#setup[open]")
	for name, value := range fields {
		evaluate[string](p, `document.querySelector("#setup-form").elements[%q].value = %q`, name, value)
	}
	p.click("#setup-start")
}

// resume reloads the page with a match in progress.
func (p *page) resume(gameName, match string) {
	p.t.Helper()
	saved := fmt.Sprintf(`{"version": 1, "current": %[1]q, "matches": {%[1]q: {"game": %[1]q, "milliseconds": 100, %s}}}`, gameName, match)
	evaluate[bool](p, `sessionStorage.setItem("kishi", %q), true`, saved)
	p.do(chromedp.Reload())
	p.waitFor("#game-" + gameName + `[aria-pressed="true"]`)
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
