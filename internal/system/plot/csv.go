package plot

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// CSV writes a table in which a spreadsheet finds no formula.
type CSV struct {
	w     *csv.Writer
	cells []string
}

// NewCSV begins a table with its header.
func NewCSV(w io.Writer, header ...string) *CSV {
	c := &CSV{w: csv.NewWriter(w)}
	cells := make([]any, len(header))
	for i, name := range header {
		cells[i] = name
	}
	c.Row(cells...)
	return c
}

// Row adds a row. Numbers stay numbers, and nil and NaN are empty cells. Anything
// else is text, and gets an apostrophe in front if it begins as a formula does.
func (c *CSV) Row(cells ...any) {
	c.cells = c.cells[:0]
	for _, cell := range cells {
		c.cells = append(c.cells, format(cell))
	}
	_ = c.w.Write(c.cells) // Flush reports it
}

// Flush ends the table, and returns the first error in writing it.
func (c *CSV) Flush() error {
	c.w.Flush()
	return c.w.Error()
}

func format(cell any) string {
	switch v := cell.(type) {
	case nil:
		return ""
	case int, int8, int16, int32, int64: // which may begin with a minus sign
		return fmt.Sprint(v)
	case float32:
		return format(float64(v))
	case float64:
		if !finite(v) {
			return ""
		}
		return strconv.FormatFloat(v, 'g', 8, 64)
	}
	text := fmt.Sprint(cell)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " "))
	if strings.ContainsRune("=+-@\t\r\n＝＋－＠", first) {
		return "'" + text
	}
	return text
}
