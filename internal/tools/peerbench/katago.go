package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/kishi/kishi/internal/baduk/network"
	"github.com/kishi/kishi/internal/baduk/network/kernel"
	"github.com/kishi/kishi/internal/game"
)

// builtInPath is the built-in network's file, from the top of the repository.
const builtInPath = "internal/baduk/network/builtin.bin.gz"

// networkRows compares each set of kernels with KataGo. One run of "kishi bench" gives
// a figure for every row, so each row takes one that it has not yet used.
func networkRows(k kishi, peer []string, path string) (rows []comparison) {
	bench := []string{"bench", "go"}
	sets := network.BuiltIn().Kernels()
	if path == "" {
		path = builtInPath
	} else {
		bench = append(bench, "--network", path)
		sets = kernel.Sets()
	}

	unused := map[string][]float64{}
	ours := func(name string) measurement {
		return func() (rate float64, err error) {
			if len(unused[name]) == 0 {
				var result struct{ Benchmarks []game.Measurement }
				err = k.json(&result, bench...)
				for _, m := range result.Benchmarks {
					unused[m.Name] = append(unused[m.Name], m.Rate)
				}
			}
			if len(unused[name]) == 0 {
				return 0, fmt.Errorf("no benchmark %q: %w", name, err)
			}
			rate = unused[name][0]
			unused[name] = unused[name][1:]
			return rate, nil
		}
	}

	for _, size := range []int{9, 19} {
		for _, set := range sets {
			name := fmt.Sprintf("%s %dx%[2]d", set.Name(), size)
			rows = append(rows, comparison{
				name:  "Network evaluations/s, " + name + ", against KataGo",
				ours:  ours(name),
				other: kataGo(peer, path, size),
			})
		}
	}
	return rows
}

const kataGoSettings = "rules=chinese\nnumSearchThreads=1\nnumEigenThreadsPerModel=1\nlogToStderr=false\n"

// kataGo runs that program's own benchmark on one thread.
func kataGo(command []string, path string, size int) measurement {
	return func() (float64, error) {
		dir, err := os.MkdirTemp("", "peerbench")
		if err != nil {
			return 0, err
		}
		defer os.RemoveAll(dir)
		config := filepath.Join(dir, "gtp.cfg")
		if err := os.WriteFile(config, []byte(kataGoSettings), 0o600); err != nil {
			return 0, err
		}
		visits := 20_000 / (size * size)
		args := slices.Concat(command[1:], []string{
			"benchmark", "-model", path, "-config", config, "-t", "1", "-n", "3",
			"-boardsize", strconv.Itoa(size), "-v", strconv.Itoa(visits),
		})
		out, err := exec.Command(command[0], args...).CombinedOutput()
		if err != nil {
			return 0, fmt.Errorf("%w: %.300s", err, out)
		}
		return lastNumber(`nnEvals/s = +([\d.]+)`, string(out))
	}
}
