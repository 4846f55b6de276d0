// Package kataconfig reads KataGo's configuration files, which front ends name when they start an engine.
//
// [Load] reads the files and the overrides of a command line, and values.go gives the settings their types.
package kataconfig

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Config has the text of each setting.
type Config map[string]string

// Far more than any real configuration has.
const (
	maxFileBytes = 1 << 20
	maxFiles     = 100
)

// Load reads some files, and then overrides such as "maxVisits=100,maxTime=2". The last value of a key holds.
func Load(paths, overrides []string) (Config, error) {
	l := loader{config: Config{}}
	for _, path := range paths {
		if err := l.readFile(path); err != nil {
			return nil, err
		}
	}
	for pair := range strings.SplitSeq(strings.Join(overrides, ","), ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		key, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, fmt.Errorf("the override %.60q is not KEY=VALUE", pair)
		}
		l.config[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	return l.config, nil
}

type loader struct {
	config Config
	files  int // read so far
}

func (l *loader) readFile(path string) error {
	l.files++
	if l.files > maxFiles {
		return fmt.Errorf("%s: more than %d files are included, or one includes itself", path, maxFiles)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return err
	}
	if len(data) > maxFileBytes {
		return fmt.Errorf("%s is over %d bytes, so it is not a configuration", path, maxFileBytes)
	}

	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n") {
		included, err := l.readLine(strings.TrimSpace(line))
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", path, i+1, err)
		}
		if included == "" {
			continue
		}
		if !filepath.IsAbs(included) {
			included = filepath.Join(filepath.Dir(path), included)
		}
		if err := l.readFile(included); err != nil {
			return err
		}
	}
	return nil
}

var (
	includeLine = regexp.MustCompile(`^@include[\s=]+['"]?([^#'"]*[^#'"\s])['"]?\s*(?:#.*)?$`)
	// A value is in double quotes, within which a backslash escapes, or else it runs up to any comment.
	settingLine = regexp.MustCompile(`^([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^#]*?))\s*(?:#.*)?$`)
	escape      = regexp.MustCompile(`\\(.)`)
)

// readLine takes a line's setting, or returns the file that it includes.
func (l *loader) readLine(line string) (included string, err error) {
	if line == "" || line[0] == '#' {
		return "", nil
	}
	if m := includeLine.FindStringSubmatch(line); m != nil {
		return m[1], nil
	}
	m := settingLine.FindStringSubmatch(line)
	if m == nil {
		return "", errors.New("expected KEY = VALUE")
	}
	l.config[m[1]] = escape.ReplaceAllString(m[2], "$1") + m[3]
	return "", nil
}
