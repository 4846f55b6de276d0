package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kishi/kishi/internal/baduk/eye"
)

func (p *page) pick(name, value string) {
	p.t.Helper()
	p.click(fmt.Sprintf(`input[name=%q][value=%q]`, name, value))
}

// followAnswers plays a move marked as best at each turn, and returns how the fight ends.
func (p *page) followAnswers() string {
	p.t.Helper()
	for {
		const best, over = `[data-layer="answers"] .tone-good`, `#status:not([data-result=""])`
		p.waitFor(best + ", " + over)
		if p.count(over) > 0 {
			return p.text("#status")
		}
		evaluate[string](p, `document.querySelector("#status > *").id = "before"`)
		p.click(best)
		p.waitForCount("#before", 0)
	}
}

func TestBrowseEyeShapes(t *testing.T) {
	p := serve(t).open("#/eyes")
	p.waitForCount("#eye-shapes a", 12)
	p.waitForText("#eye-shapes", "(1, 3, 1, 0)")
	p.screenshot("eyes-five")

	p.pick("size", "6")
	p.pick("place", "corner")
	p.waitForCount("#eye-shapes a", 110)
	p.screenshot("eyes-corner")
	p.press("status-ko")
	p.waitForCount("#eye-shapes a", 1)
	p.pick("liberties", "1")
	p.waitForText("#eye-shapes", "Rectangular six")

	// The way back from a shape, and a reload, both keep the filters.
	p.click("#eye-shapes a")
	p.waitForText("h1", "Rectangular six")
	p.click(".eye-back")
	p.waitFor(`[data-do="status-ko"][aria-pressed="true"]`)
	p.do(chromedp.Reload())
	p.waitForText("#eye-shapes", "Rectangular six")
	p.pick("place", "centre")
	p.waitForText("#eye-count", "No shape")

	p.press("status-all")
	p.pick("size", "8")
	p.waitForCount("#eye-shapes a", 120)
	p.press("more")
	p.waitForCount("#eye-shapes a", 240)
	evaluate[bool](p, `(e => (e.value = "0,4,4,0", e.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector("[name=tuple]"))`)
	p.waitForCount("#eye-shapes a", 1)
	p.waitForText("#eye-shapes", "Rectangular eight")
}

func TestPlayOutAnEyeShape(t *testing.T) {
	p := serve(t).open("#/eyes/play/corner/0/ooo-ooo")
	p.click(cell("G7"))
	p.waitForText("#eye-remark", "Play inside")
	p.click(cell("C1"))
	p.waitForText("#eye-remark", "the best result was “Dead”")
	p.waitForText("#status", "Your move")
	p.screenshot("eyes-mistake")
	p.keys("u")
	p.waitForText("#status", "Dead")
	p.press("answers")
	p.waitForCount(`[data-layer="answers"] > *`, 6)
	p.screenshot("eyes-answers")
	if end := p.followAnswers(); !strings.Contains(end, "captured") || p.count(".men > [data-at] .side-0") > 0 {
		t.Errorf("the attack ends with %q", end)
	}

	// With a liberty it is a ko, which the side with the threats wins.
	p.click(`.eye-elsewhere [href*="corner/1"]`)
	p.waitForText("h1", "Ko")
	p.pick("side", "0")
	p.pick("first", "kishi")
	p.waitFor(man("B1") + " .side-1")
	if end := p.followAnswers(); !strings.Contains(end, "two eyes") {
		t.Errorf("the defence ends with %q", end)
	}
}

func TestEyeShapesOnAPhoneAndByKeyboard(t *testing.T) {
	p := serve(t).open("#/eyes/list/corner/0/4")
	p.do(chromedp.EmulateViewport(360, 740))
	fits := func(name string) {
		p.screenshot(name)
		if evaluate[int](p, "document.documentElement.scrollWidth") > 360 {
			t.Errorf("%s is wider than the screen", name)
		}
	}
	fits("eyes-phone-list")
	evaluate[string](p, `location.hash = "#/eyes/play/centre/0/ooo"`)
	p.waitForText("h1", "Straight three")
	p.keys(kb.ArrowLeft, chromedp.KeyModifiers(kb.ModifierShift))
	p.keys(kb.Enter)
	p.waitFor(man("E5") + " .side-1")
	p.waitForText("#eye-remark", "Black passes")
	fits("eyes-phone-fight")
	p.keys("r")
	p.waitForCount(man("E5"), 0)
	p.keys("p")
	p.waitForText("#status", "two eyes")
}

func TestEyeShapesHaveWords(t *testing.T) {
	keys := []string{"eyes.short.unknown"}
	for _, s := range eye.AllSpaces(9) {
		if e := s.Entry(0); e.Name != "" || e.Status != "alive" {
			keys = append(keys,
				"eyes.status."+e.Status,
				"eyes.about."+e.Status,
				"eyes.short."+e.AttackerFirst,
				"eyes.place."+s.Place.String(),
			)
			if e.Name != "" {
				keys = append(keys, "eyes.name."+strings.ReplaceAll(e.Name, " ", "-"))
			}
		}
	}
	english := messages(t, "en")
	for _, key := range keys {
		if english[key] == "" {
			t.Fatalf("%s has no message", key)
		}
	}
}
