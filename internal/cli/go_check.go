package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/checker"
)

type goCheckCommand struct {
	File string `arg:"" help:"A certificate, from solve --certificate."`
	JSON bool   `help:"Print one JSON object."`
}

func (c *goCheckCommand) Run(env Env) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	certificate, err := checker.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	result, err := checker.Verify(certificate)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.JSON {
		return env.printJSON(result)
	}

	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%v to move. The target is %v's %s.\n",
		strings.ReplaceAll(result.Board, "/", "\n"), result.ToMove, result.Defender, vertices(result.Target))
	if result.Ko != baduk.Pass {
		fmt.Fprintf(&text, "A ko has just been taken at %v.\n", result.Ko)
	}
	for _, proved := range result.Proved {
		describeProved(&text, proved, result.Defender)
	}
	_, err = fmt.Fprint(env.Out, text.String())
	return err
}

func vertices(points []baduk.Point) string { return strings.Trim(fmt.Sprint(points), "[]") }

var goalWords = map[checker.Goal]string{
	checker.Capture: "captures the target",
	checker.Survive: "keeps the target from capture",
	checker.Live:    "makes the target unconditionally alive",
	checker.Race:    "wins the race",
	checker.Connect: "connects the target",
	checker.Cut:     "keeps the target from connecting",
}

func describeProved(text *strings.Builder, p checker.Proved, defender baduk.Color) {
	fmt.Fprintf(text, "\nVerified: %v %s", p.Winner, goalWords[p.Goal])
	if p.Move != baduk.Pass {
		fmt.Fprintf(text, ", starting at %v", p.Move)
	}
	switch p.Threats {
	case 0:
		fmt.Fprint(text, ", when nobody has a ko threat.\n")
	case checker.Endless:
		fmt.Fprintf(text, ", when %v may always retake a ko.\n", p.KoMaster)
	default:
		fmt.Fprintf(text, ", when %v alone has ko threats, %d of them.\n", p.KoMaster, p.Threats)
	}
	fmt.Fprintf(text, "  %d lemmas with %d replies rest on %s\n", p.Lemmas, p.Replies, vertices(p.Zone))

	if len(p.Other) > 0 {
		fmt.Fprintf(text, "  The other stones are %s\n", vertices(p.Other))
	}
	if len(p.Other) > 0 && p.Goal == checker.Survive {
		fmt.Fprint(text, "  Capturing them first counts as survival\n")
	}
	if p.Liberties > 0 {
		fmt.Fprintf(text, "  A chain of the target with %d liberties counts as alive\n", p.Liberties)
	}

	assumed := false
	assume := func(what string, points []baduk.Point) {
		if len(points) > 0 {
			fmt.Fprintf(text, "  Assumed: %s %s\n", what, vertices(points))
			assumed = true
		}
	}
	assume("a black stone is never captured on", p.SafeBlack)
	assume("a white stone is never captured on", p.SafeWhite)
	assume("nobody plays or has a liberty on", p.Closed)
	assume(fmt.Sprintf("%v plays only to extend a chain on", defender), p.Exits)
	if !assumed {
		fmt.Fprint(text, "  Nothing else is assumed: it holds whatever stands elsewhere.\n")
	}
}
