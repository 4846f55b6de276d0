package main

import (
	"fmt"
	"io"
	"slices"
)

// measurement takes one figure each time that it is called.
type measurement func() (float64, error)

// comparison is a row of the table: a measurement, and any that it is held against.
type comparison struct {
	name        string
	ours, other measurement
}

// printTable measures the two sides of each row in turn, so that a slow spell of
// the machine falls on both.
func printTable(out io.Writer, rows []comparison, rounds int) error {
	fmt.Fprint(out, "| Measure | Kishi | Against | Ratio | Range of ratios |\n|---|--:|--:|--:|--:|\n")
	for _, row := range rows {
		var ours, others, ratios []float64
		for range rounds {
			value, err := row.ours()
			ours = append(ours, value)
			if err == nil && row.other != nil {
				var other float64
				other, err = row.other()
				others = append(others, other)
				ratios = append(ratios, value/other)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
		}
		if row.other == nil {
			fmt.Fprintf(out, "| %s | %s | | | |\n", row.name, formatFigure(median(ours)))
			continue
		}
		fmt.Fprintf(out, "| %s | %s | %s | %.2f | %.2f to %.2f |\n",
			row.name, formatFigure(median(ours)), formatFigure(median(others)),
			median(ratios), slices.Min(ratios), slices.Max(ratios))
	}
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func formatFigure(value float64) string {
	switch {
	case value >= 1e6:
		return fmt.Sprintf("%.3g M", value/1e6)
	case value >= 1e3:
		return fmt.Sprintf("%.3g k", value/1e3)
	}
	return fmt.Sprintf("%.0f", value)
}
