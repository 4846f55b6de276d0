// Package neon stands in for avo, which has no arm64. A [Routine] takes instructions on any number
// of variables, and allocates their registers. encoding.go has the instructions that Go's assembler
// lacks, and vector.go applies an instruction to several registers at once.
package neon

import (
	"fmt"

	"github.com/mmcloughlin/avo/printer"
)

// File returns a generator of the file that has some routines.
func File(routines func() []*Routine) func(printer.Config) (assembly, declarations []byte, err error) {
	return func(config printer.Config) (assembly, declarations []byte, err error) {
		assembly = fmt.Appendf(nil, "// %s\n", config.GeneratedWarning())
		declarations = fmt.Appendf(nil, "// %s\n\npackage %s\n", config.GeneratedWarning(), config.Pkg)
		for _, r := range routines() {
			assembly = append(assembly, r.assembly()...)
			declarations = append(declarations, r.declaration()...)
		}
		return assembly, declarations, nil
	}
}
