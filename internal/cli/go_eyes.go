package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/job"
)

type goEyesCommand struct {
	Size       *int   `help:"List every shape of this many points, from 1 to 10 (default: a summary of sizes 1 to 10)." xor:"what" placeholder:"N"`
	Shape      string `help:"Show one shape: rows joined by /, with . for a point and # for a stone, such as '.../#.#'." xor:"what" placeholder:"ROWS"`
	Place      string `help:"Where the shape lies: centre, side (on the bottom edge) or corner (at the bottom left)." default:"centre" placeholder:"PLACE"`
	Liberties  int    `help:"Outside liberties of the surrounding chain, from 0 to 2." placeholder:"N"`
	Status     string `help:"List only the shapes that are alive, seki_or_ko, seki, ko, unsettled or dead." placeholder:"STATUS"`
	JSON       bool   `help:"Print one JSON object."`
	WriteTable string `help:"Solve every shape again, and write the table that Kishi embeds." xor:"what" type:"path" placeholder:"FILE"`
	forceFlag
}

func (c *goEyesCommand) Run(env Env) error {
	place, err := eye.ParsePlace(c.Place)
	if err := cmp.Or(err, eye.CheckLiberties(c.Liberties)); err != nil {
		return err
	}
	if c.Status != "" && !slices.Contains(eye.Statuses, c.Status) {
		return fmt.Errorf("--status must be one of %s", strings.Join(eye.Statuses, ", "))
	}

	var spaces []eye.Space
	switch {
	case c.WriteTable != "":
		return writeEyeTable(env, c.outputs(env), c.WriteTable)
	case c.Shape != "":
		shape, err := eye.ParseShape(c.Shape)
		if err != nil {
			return err
		}
		spaces = []eye.Space{{Shape: shape, Place: place}}
	case c.Size != nil:
		if err := eye.CheckSize(*c.Size); err != nil {
			return err
		}
		spaces = eye.Spaces(*c.Size, place)
	case c.Status != "":
		return errors.New("--status needs --size")
	default:
		return c.summarise(env, place)
	}

	spaces = slices.DeleteFunc(spaces, func(s eye.Space) bool {
		return c.Status != "" && s.Verdicts()[c.Liberties].Status() != c.Status
	})
	if c.JSON {
		entries := make([]eye.Entry, len(spaces))
		for i, s := range spaces {
			entries[i] = s.Entry(c.Liberties)
		}
		return c.printJSON(env, place, "shapes", entries)
	}
	return printSpaces(env.Out, spaces, c.Liberties)
}

func (c *goEyesCommand) printJSON(env Env, place eye.Place, key string, list any) error {
	return env.printJSON(map[string]any{"place": place.String(), "outside_liberties": c.Liberties, key: list})
}

// summarise counts the shapes of each size, by their status.
func (c *goEyesCommand) summarise(env Env, place eye.Place) error {
	var sizes []eye.Census
	for size := 1; size <= eye.MaxSize; size++ {
		sizes = append(sizes, eye.Count(eye.Spaces(size, place), c.Liberties))
	}
	if c.JSON {
		return c.printJSON(env, place, "sizes", sizes)
	}
	w := tabwriter.NewWriter(env.Out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(w, "%v, outside liberties: %d\n\n", place, c.Liberties)
	fmt.Fprintf(w, "size\tshapes\ttuples\t%s\t\n", strings.Join(eye.Statuses, "\t"))
	for _, census := range sizes {
		fmt.Fprintf(w, "%d\t%d\t%d\t", census.Size, census.Shapes, len(census.Tuples))
		for _, status := range eye.Statuses {
			fmt.Fprintf(w, "%d\t", census.Statuses[status])
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, "\nAdd --size N to see the shapes.")
	return w.Flush()
}

// printSpaces draws each space, with its 5-tuple beside it.
func printSpaces(out io.Writer, spaces []eye.Space, liberties int) error {
	var text strings.Builder
	for _, s := range spaces {
		e := s.Entry(liberties)
		tuple := strings.ReplaceAll(e.Tuple, ",", ", ")
		notes := []string{strings.TrimSpace(fmt.Sprintf("(%s, %s)  %s  %s", tuple, e.Status, e.Shape, e.Name))}
		if e.AttackerFirst != e.DefenderFirst {
			notes = append(notes,
				fmt.Sprintf("attacker first: %s at %s", e.AttackerFirst, strings.Join(e.AttackPoints, " ")),
				fmt.Sprintf("defender first: %s at %s", e.DefenderFirst, strings.Join(e.DefencePoints, " ")))
		}
		rows := drawSpace(s, s.Verdicts()[liberties])
		for i := range max(len(rows), len(notes)) {
			// Pad whichever is shorter.
			rows = append(rows, "")
			notes = append(notes, "")
			fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("%-*s  %s", 2*s.Size()+6, rows[i], notes[i]), " "))
		}
		fmt.Fprintln(&text)
	}
	fmt.Fprintf(&text, "Shapes: %d. Outside liberties: %d.\n", len(spaces), liberties)
	fmt.Fprintln(&text, "X is the defender. Vital points: a for the attacker, d for the defender, * for both.")
	_, err := io.WriteString(out, text.String())
	return err
}

// drawSpace returns the rows of a picture of a space, its wall and the edges that it touches.
func drawSpace(s eye.Space, v eye.Verdict) []string {
	left := "X"
	below := strings.Repeat("X ", s.Width+2)
	if s.Place != eye.Centre {
		below = strings.Repeat("--", s.Width+1) + "-"
	}
	if s.Place == eye.Corner {
		left = "|"
		below = "+" + below[1:]
	}

	rows := []string{"   " + left + strings.Repeat(" X", s.Width+1)}
	for y := range s.Height {
		row := fmt.Sprintf("%2d %s", s.Height-y, left)
		for x := range s.Width {
			row += " " + cellSymbol(s, v, y*s.Width+x)
		}
		rows = append(rows, row+" X")
	}

	letters := "    "
	for x := range s.Width {
		letters += " " + string(rune('a'+x))
	}
	return append(rows, "   "+strings.TrimSpace(below), letters)
}

// cellSymbol shows a stone of the wall, a vital point of either side or both, or a plain point.
func cellSymbol(s eye.Space, v eye.Verdict, cell int) string {
	attack := v.Attack.Has(cell)
	defence := v.Defence.Has(cell)
	switch {
	case !s.Points.Has(cell):
		return "X"
	case attack && defence:
		return "*"
	case attack:
		return "a"
	case defence:
		return "d"
	}
	return "."
}

func writeEyeTable(env Env, out *disk.Outputs, path string) error {
	if err := out.Check(path); err != nil {
		return err
	}
	spaces := eye.AllSpaces(eye.MaxSize)
	progress := job.NewProgress(env.Err, "eye table", "shapes", 0, len(spaces))
	defer progress.Close()
	text, err := eye.BuildTable(spaces, runtime.GOMAXPROCS(0), func() { progress.Add(1, "") })
	if err != nil {
		return err
	}
	return out.WriteFile(path, []byte(text))
}
