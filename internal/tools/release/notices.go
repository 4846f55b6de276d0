package main

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)licen[cs]e|copying|notice`)

// notices returns the licences of Go and of each module in a platform's programs, which
// ask to go wherever the programs do.
func notices(platform []string) ([]byte, error) {
	goRoot, err := goCommand(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed, err := goCommand(platform, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}", "./cmd/...")
	if err != nil {
		return nil, err
	}
	modules := append(strings.Split(listed, "\n"), "Go\t"+goRoot)
	slices.Sort(modules)
	var text bytes.Buffer
	for _, line := range slices.Compact(modules) {
		module, dir, _ := strings.Cut(line, "\t")
		files, err := licences(dir)
		if err != nil {
			return nil, err
		} else if len(files) == 0 {
			return nil, fmt.Errorf("%s has no licence in %s", module, dir)
		}
		for _, f := range files {
			fmt.Fprintf(&text, "==== %s: %s\n\n%s\n\n", module, f.name, bytes.TrimSpace(f.data))
		}
	}
	return text.Bytes(), nil
}

func licences(dir string) ([]file, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, e := range entries {
		if licenceName.MatchString(e.Name()) && !strings.HasSuffix(e.Name(), ".go") {
			names = append(names, e.Name())
		}
	}
	return readFiles(os.DirFS(dir), 0, names...)
}
