package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkInputs refuses a mistyped path, which would quietly leave a whole collection
// out of a result.
func checkInputs(paths ...string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); path != "-" && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: no such file or directory", path)
		}
	}
	return nil
}

// checkOutput refuses, before any work, to write over a folder, an input, or a file
// of an input's kind, which is what "-o *.sgf" names.
func checkOutput(output string, inputs ...string) error {
	info, err := os.Stat(output)
	if err != nil {
		return nil // there is nothing to lose
	}
	kind := filepath.Ext(output)
	alike := func(input string) bool { return kind != "" && strings.EqualFold(filepath.Ext(input), kind) }
	switch {
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file to write", output)
	case slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, output) }):
		return fmt.Errorf("%s is being read; name another file to write", output)
	case alike(".sgf") || slices.ContainsFunc(inputs, alike):
		return fmt.Errorf("%s looks like game records, which would be lost; name another file to write", output)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// within reports whether a file is at or under a path.
func within(file, top string) bool {
	file, _ = filepath.Abs(file) // without a working folder, nothing can be saved anyway
	for !sameFile(file, top) {
		if file == filepath.Dir(file) {
			return false
		}
		file = filepath.Dir(file)
	}
	return true
}
