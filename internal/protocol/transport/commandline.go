package transport

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Split cuts a command line into words as a shell would, but expands nothing.
// Single or double quotes keep spaces. A backslash protects a space or a quote,
// and is otherwise itself, so that Windows paths need no doubling; on Windows it
// is always itself.
func Split(line string) ([]string, error) { return split(line, runtime.GOOS != "windows") }

func split(line string, escapes bool) (words []string, err error) {
	var word []byte
	var quote byte // the one that is open, or 0
	inWord := false
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case c == '\\' && escapes && i+1 < len(line) && isEscape(quote, line[i+1]):
			i++
			word = append(word, line[i])
			inWord = true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
			inWord = true
		case quote == 0 && strings.IndexByte(" \t\r\n", c) >= 0:
			if inWord {
				words = append(words, string(word))
			}
			word = word[:0]
			inWord = false
		default:
			word = append(word, c)
			inWord = true
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is not closed in %.200q", quote, line)
	}
	if inWord {
		words = append(words, string(word))
	}
	return words, nil
}

// isEscape reports whether a backslash escapes the next byte, within the quote that is open.
func isEscape(quote, next byte) bool {
	switch next {
	case ' ', '\'':
		return quote == 0
	case '"':
		return quote != '\''
	}
	return false
}

// FindProgram returns the full path of a program. After PATH it tries our own
// folder, and those where Debian keeps game engines, which are not on every PATH.
func FindProgram(dir, name string) (string, error) {
	if dir != "" {
		info, err := os.Stat(dir)
		if err != nil || !info.IsDir() {
			return "", fmt.Errorf("there is no folder %s to run %s in", dir, name)
		}
	}
	var firstErr error
	for _, candidate := range candidatePaths(dir, name) {
		path, err := exec.LookPath(candidate)
		if err == nil {
			return filepath.Abs(path)
		}
		if firstErr == nil {
			firstErr = errors.Unwrap(err) // the name is given below
		}
	}
	return "", fmt.Errorf("cannot run %.200q: %w", name, firstErr)
}

// candidatePaths lists what to give exec.LookPath, in order.
func candidatePaths(dir, name string) []string {
	rest, inHome := strings.CutPrefix(filepath.ToSlash(name), "~/")
	switch {
	case inHome:
		if home, err := os.UserHomeDir(); err == nil {
			return []string{filepath.Join(home, rest)}
		}
	case filepath.Base(name) == name:
		paths := []string{name}
		if self, err := os.Executable(); err == nil {
			paths = append(paths, filepath.Join(filepath.Dir(self), name))
		}
		return append(paths, "/usr/games/"+name, "/usr/local/games/"+name)
	case dir != "" && !filepath.IsAbs(name):
		return []string{dir + string(filepath.Separator) + name}
	}
	return []string{name}
}
