// Release builds an archive of Kishi for each platform, and a file of their checksums.
//
//	go run ./internal/tools/release -o dist
//
// Run it in the root of a checkout. The version is that of the commit's tag, and the
// same commit and Go release give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/kishi/kishi/internal/system/disk"
	"github.com/kishi/kishi/internal/system/version"
)

func main() {
	output := flag.String("o", "dist", "folder for the archives")
	platforms := flag.String("platforms", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64", "what to build for")
	flag.Parse()
	if err := run(*output, strings.Fields(*platforms)); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(output string, platforms []string) error {
	var releases []bundle
	// Nothing is written until all is built, since a new file in the checkout would mark the version as dirty.
	for _, platform := range platforms {
		fmt.Fprintln(os.Stderr, "building for", platform)
		system, arch, _ := strings.Cut(platform, "/")
		b, err := build(system, arch)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		releases = append(releases, b)
	}
	return publish(output, releases)
}

// publish writes the archives, and their checksums as sha256sum reads them.
func publish(output string, releases []bundle) error {
	if err := os.MkdirAll(output, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, b := range releases {
		name, data, err := b.pack()
		if err == nil {
			err = disk.WriteFile(filepath.Join(output, name), data)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(output, name))
	}
	return disk.WriteFile(filepath.Join(output, "SHA256SUMS"), sums.Bytes())
}

// build compiles the programs, and gathers them with the manual and the licences.
func build(system, arch string) (bundle, error) {
	dir, err := os.MkdirTemp("", "kishi-release")
	if err != nil {
		return bundle{}, err
	}
	defer os.RemoveAll(dir)
	// The oldest processors of each kind are the target; faster routines are chosen at run time.
	platform := []string{"GOOS=" + system, "GOARCH=" + arch, "GOAMD64=v1", "GOARM64=v8.0", "CGO_ENABLED=0"}
	if _, err := goCommand(platform, "build", "-buildvcs=auto", "-trimpath", "-ldflags=-s -w", "-o", dir, "./cmd/..."); err != nil {
		return bundle{}, err
	}
	programs, err := readFiles(os.DirFS(dir), 0o755, ".")
	if err != nil {
		return bundle{}, err
	}
	manual, err := readFiles(os.DirFS("."), 0o644, "README.md", "CHANGELOG.md", "LICENSE", "docs")
	if err != nil {
		return bundle{}, err
	}
	licences, err := notices(platform)
	if err != nil {
		return bundle{}, err
	}
	info, err := buildinfo.Read(bytes.NewReader(programs[0].data))
	if err != nil {
		return bundle{}, err
	}
	return bundle{
		name:  fmt.Sprintf("kishi-%s-%s-%s", version.Of(info), system, arch),
		zip:   system == "windows",
		time:  commitTime(info),
		files: append(append(programs, manual...), file{"NOTICES.txt", 0o644, licences}),
	}, nil
}

// commitTime returns that of the program's commit or, if it has none, the earliest that a zip can hold.
func commitTime(info *buildinfo.BuildInfo) time.Time {
	for _, s := range info.Settings {
		if t, err := time.Parse(time.RFC3339, s.Value); s.Key == "vcs.time" && err == nil {
			return t
		}
	}
	return time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)
}

// goCommand runs go with some more of an environment, and returns what it prints.
func goCommand(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
