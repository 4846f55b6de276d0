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
	var quote byte
	begun := false
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case c == '\\' && escapes && i+1 < len(line) && protects(quote, line[i+1]):
			i++
			word, begun = append(word, line[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, begun = c, true
		case quote == 0 && strings.IndexByte(" \t\r\n", c) >= 0:
			if begun {
				words = append(words, string(word))
			}
			word, begun = word[:0], false
		default:
			word, begun = append(word, c), true
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is not closed in %.200q", quote, line)
	}
	if begun {
		words = append(words, string(word))
	}
	return words, nil
}

func protects(quote, next byte) bool {
	return quote == 0 && (next == ' ' || next == '\'') || quote != '\'' && next == '"'
}

// FindProgram returns the full path of a program. After PATH it tries our own
// folder, and those where Debian keeps game engines, which are not on every PATH.
func FindProgram(dir, name string) (string, error) {
	if dir != "" {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return "", fmt.Errorf("there is no folder %s to run %s in", dir, name)
		}
	}
	candidates := []string{name}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(name), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			candidates[0] = filepath.Join(home, rest)
		}
	} else if filepath.Base(name) == name {
		if self, err := os.Executable(); err == nil {
			candidates = append(candidates, filepath.Join(filepath.Dir(self), name))
		}
		candidates = append(candidates, "/usr/games/"+name, "/usr/local/games/"+name)
	} else if dir != "" && !filepath.IsAbs(name) {
		candidates[0] = dir + string(filepath.Separator) + name
	}
	var first error
	for _, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if err == nil {
			return filepath.Abs(path)
		}
		if first == nil {
			first = errors.Unwrap(err) // the name is given below
		}
	}
	return "", fmt.Errorf("cannot run %.200q: %w", name, first)
}
