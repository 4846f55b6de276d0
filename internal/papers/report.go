package papers

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/plot"
)

// Report is what an experiment found.
type Report struct {
	Experiment
	Figures []Figure `json:"figures"`
	Claims  []Claim  `json:"claims,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	Files   []string `json:"files,omitempty"` // that were written

	attached []attachment
}

// Figure is one of our results beside the paper's.
type Figure struct {
	Name  string `json:"name"`
	Paper string `json:"paper,omitempty"` // as the paper gives it
	Estimate
	// Percent says that the value is a share from 0 to 1, to be shown in percent.
	Percent bool `json:"percent,omitempty"`
}

type attachment struct {
	suffix string
	data   []byte
}

// add adds a figure, unless there is no sample of it yet.
func (r *Report) add(name, paper string, e Estimate) { r.addFigure(Figure{name, paper, e, false}) }

// addShare adds a figure that is shown in percent.
func (r *Report) addShare(name, paper string, e Estimate) { r.addFigure(Figure{name, paper, e, true}) }

func (r *Report) addFigure(f Figure) {
	if !math.IsNaN(f.Value) {
		r.Figures = append(r.Figures, f)
	}
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// attach adds a file, named for the experiment with a suffix such as ".svg".
func (r *Report) attach(suffix string, data []byte) {
	r.attached = append(r.attached, attachment{suffix, data})
}

// attachTable adds a CSV file.
func (r *Report) attachTable(suffix string, header []string, rows [][]any) {
	var data bytes.Buffer
	table := plot.NewCSV(&data, header...)
	for _, row := range rows {
		table.Row(row...)
	}
	_ = table.Flush() // a Buffer never fails
	r.attach(suffix, data.Bytes())
}

func (r *Report) write(out *disk.Outputs, dir string) error {
	if dir == "" {
		return nil
	}
	var rows [][]any
	for _, f := range r.Figures {
		rows = append(rows, append([]any{f.Name, f.Paper}, f.cells()...))
	}
	r.attachTable("-figures.csv", append([]string{"figure", "paper"}, estimateHeader("ours")...), rows)
	for _, file := range r.attached {
		path := filepath.Join(dir, r.Name+file.suffix)
		if err := out.WriteFile(path, file.data); err != nil {
			return err
		}
		r.Files = append(r.Files, path)
	}
	return nil
}

// Print writes the report for a terminal, or with its table in Markdown.
func (r *Report) Print(w io.Writer, markdown bool) error {
	rows := [][]string{{"Figure", "Paper", "Ours", "95% interval", "Samples"}}
	for _, f := range r.Figures {
		rows = append(rows, f.texts())
	}
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, row := range rows {
		if !markdown {
			fmt.Fprintln(table, strings.Join(row, "\t"))
			continue
		}
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			text.WriteString("|---|--:|--:|--:|--:|\n")
		}
	}
	_ = table.Flush() // a Buffer never fails

	lines := []string{fmt.Sprintf("%s (%s): %s", r.Name, r.Paper, r.Summary), ""}
	if len(r.Figures) > 0 {
		lines = append(lines, trimmedLines(text.String())...)
	}
	for _, c := range r.Claims {
		lines = append(lines, fmt.Sprintf("- %s: %s.", c.Text, c.Verdict))
	}
	if len(r.Claims) > 0 {
		lines = append(lines, "")
	}
	lines = append(lines, r.Notes...)
	if len(r.Files) > 0 {
		lines = append(lines, "Wrote "+strings.Join(r.Files, ", "))
	} else {
		lines = append(lines, "Add -o DIR for tables and plots.")
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}

// trimmedLines returns the lines of a table without the padding at their ends.
func trimmedLines(table string) []string {
	return column(strings.Split(table, "\n"), func(line string) string { return strings.TrimRight(line, " ") })
}

// texts returns the figure's name, the paper's value, ours, its interval and its samples.
func (f Figure) texts() []string {
	row := []string{f.Name, f.Paper, f.format(f.Value), "", ""}
	if f.Low < f.High {
		row[3] = f.format(f.Low) + " to " + f.format(f.High)
	}
	if f.Samples > 0 {
		row[4] = fmt.Sprint(f.Samples)
	}
	return row
}

func (f Figure) format(v float64) string {
	switch size := math.Abs(cmp.Or(f.Value, f.High)); {
	case f.Percent:
		return fmt.Sprintf("%.1f%%", 100*v)
	case size >= 1000 || f.Low == f.High && v == math.Round(v):
		return fmt.Sprintf("%.0f", v)
	case size >= 2:
		return fmt.Sprintf("%.1f", v)
	}
	return fmt.Sprintf("%.3f", v)
}
