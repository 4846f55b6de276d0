package problem

import (
	"strconv"

	"github.com/kishi/kishi/sgf"
)

// Grades is how many grades a built-in set has.
const Grades = 5

// ByGrade splits a built-in SGF collection by the grade in DI, the easiest first.
func ByGrade(collection []byte) [][]string {
	roots, err := sgf.Parse(string(collection))
	if err != nil {
		panic(err)
	}
	grades := make([][]string, Grades)
	for _, root := range roots {
		value, _ := root.Get("DI")
		grade, _ := strconv.Atoi(value)
		grades[grade-1] = append(grades[grade-1], sgf.Format(root))
	}
	return grades
}
