// Asmgen writes all of Kishi's assembly, and its declarations in Go. It is a module of its own,
// so that Kishi does not depend on avo. From the top of the repository:
//
//	go -C internal/tools/asmgen run .          # write the files
//	go -C internal/tools/asmgen run . -check   # fail if a file differs from what would be written
//
// Each folder here has the routines of one of Kishi's packages, and x86 and neon have what they share.
// Every routine has a twin in Go, and package internal/compute/cpu decides which one runs.
package main

import (
	"bytes"
	"flag"
	"log"
	"os"
	"path"
	"path/filepath"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/printer"

	"github.com/kishi/kishi/internal/tools/asmgen/kernel/amd64"
	"github.com/kishi/kishi/internal/tools/asmgen/kernel/arm64"
	"github.com/kishi/kishi/internal/tools/asmgen/neon"
	"github.com/kishi/kishi/internal/tools/asmgen/nnue"
	"github.com/kishi/kishi/internal/tools/asmgen/pattern"
	"github.com/kishi/kishi/internal/tools/asmgen/policy"
	"github.com/kishi/kishi/internal/tools/asmgen/vector"
	"github.com/kishi/kishi/internal/tools/asmgen/wudao"
	"github.com/kishi/kishi/internal/tools/asmgen/x86"
)

// target is a file of assembly.
type target struct {
	// stem is its path under internal, without ".s". The declarations go beside it, in stem + ".go".
	stem     string
	generate func(printer.Config) (assembly, declarations []byte, err error)
	// declaredByHand is for routines whose parameters have types of their own package.
	declaredByHand bool
}

func targets(network nnue.Width) []target {
	return []target{
		{stem: "baduk/network/kernel/routines_amd64", generate: x86.File(amd64.Routines)},
		{stem: "baduk/network/kernel/routines_arm64", generate: neon.File(arm64.Routines)},
		{stem: "baduk/study/pattern/prefilter_amd64", generate: x86.File(pattern.Routines)},
		{stem: "compute/alphabeta/prefetch_amd64", generate: x86.File(prefetch), declaredByHand: true},
		{stem: "compute/vector/vector_amd64", generate: x86.File(vector.Routines)},
		{stem: "minishogi/nnue/layers_amd64", generate: x86.File(network.AMD64)},
		{stem: "minishogi/nnue/layers_arm64", generate: neon.File(network.ARM64)},
		{stem: "minishogi/policy/layers_amd64", generate: x86.File(policy.AMD64)},
		{stem: "minishogi/policy/layers_arm64", generate: neon.File(policy.ARM64)},
		{stem: "wudao/eval/forward_amd64", generate: x86.File(wudao.Routines)},
	}
}

// prefetch is the transposition table's, since Go has no such intrinsic.
func prefetch(w x86.Writer) {
	w.Begin("prefetch", attr.NOSPLIT, "func(b *byte)")
	w.PREFETCHT0(x86.At(w.Argument("b"), 0))
	w.RET()
}

var check = flag.Bool("check", false, "write nothing, and fail if a file is out of date")

func main() {
	log.SetFlags(0)
	flag.Parse()
	network, err := nnue.ReadWidth(internal("minishogi/nnue/nnue.go"))
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range targets(network) {
		config := printer.Config{Name: "internal/tools/asmgen", Pkg: path.Base(path.Dir(t.stem))}
		assembly, declarations, err := t.generate(config)
		if err != nil {
			log.Fatalf("%s: %v", t.stem, err)
		}
		output(t.stem+".s", assembly)
		if !t.declaredByHand {
			output(t.stem+".go", declarations)
		}
	}
}

// internal returns the path of a file under internal.
func internal(name string) string { return filepath.Join("..", "..", name) }

// output writes or checks a file under internal.
func output(name string, content []byte) {
	file := internal(name)
	if !*check {
		if err := os.WriteFile(file, content, 0o666); err != nil {
			log.Fatal(err)
		}
		return
	}

	committed, err := os.ReadFile(file)
	if err != nil {
		log.Fatal(err)
	}
	if !bytes.Equal(committed, content) {
		log.Fatalf("internal/%s differs from what is generated: run go -C internal/tools/asmgen run .", name)
	}
}
