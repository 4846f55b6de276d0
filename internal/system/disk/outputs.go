package disk

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Outputs writes the files that a command makes for its user, under one rule: a file is replaced
// only if the same command wrote it and it has not been edited since, or if nothing would be lost,
// as it is empty or has the new content already. It is for one goroutine.
type Outputs struct {
	// Command names the writer, and Origin what it makes the files from.
	Command, Origin string
	// Receipts is the file that remembers what was written. Outputs in its folder or below are
	// known by their places there, so the folder can be moved. Where there is no such file to
	// write to, as with a read-only home, each folder of outputs gets a hidden one.
	Receipts string
	// Force replaces any file.
	Force bool
	// SameOrigin also protects the files that the command made from another origin.
	SameOrigin bool
	// Inputs are the files and folders that the command reads. A file among them is protected,
	// unless it is in such a folder only as an earlier output from the same origin.
	Inputs []string
	// Intact, if it is not nil, tells by a file's own checksum that it is of the command's kind
	// and has not been edited. Such a file needs no receipt.
	Intact func(path string) bool
	// Batch, if it is not nil, defers the syncing of folders. Set it to write many files.
	Batch *Batch

	logs   map[string]*receipts // by path
	inputs map[string]bool      // resolved
}

// OverwriteError says that a file was not replaced.
type OverwriteError struct{ Path, Why string }

func (e *OverwriteError) Error() string {
	const advice = "choose another name, or replace it with --force"
	return fmt.Sprintf("%s %s, and is left as it was; %s", e.Path, e.Why, advice)
}

// InFolder returns the outputs of a job whose folder moves between machines, and so holds its own
// receipts. If the job was begun before there were any, the files that match a pattern are its own.
func InFolder(dir, command string, begun bool, patterns ...string) *Outputs {
	name := "." + strings.ReplaceAll(command, " ", "-") + ".receipts"
	o := &Outputs{Command: command, Receipts: filepath.Join(dir, name)}
	file, err := os.OpenFile(o.Receipts, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil || file.Close() != nil || !begun {
		return o // it has its receipts, or the folder or the job is new
	}
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are ours
		for _, name := range names {
			o.adopt(filepath.Join(dir, name))
		}
	}
	return o
}

// Check returns the error that writing new content to a path would. Call it before long work.
func (o *Outputs) Check(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil // there is nothing to lose
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file to write", path)
	case o.Force || !info.Mode().IsRegular() || info.Size() == 0:
		return nil
	case o.Intact != nil && o.Intact(path):
		return nil
	}

	byCommand, fromOrigin := o.written(path)
	named, inFolder := o.isInput(path)
	switch {
	case named || inFolder && !fromOrigin:
		return &OverwriteError{path, "is part of the input"}
	case !byCommand:
		return &OverwriteError{path, fmt.Sprintf("was not written by %q or has been edited since", "kishi "+o.Command)}
	case o.SameOrigin && !fromOrigin:
		return &OverwriteError{path, "was made from another input"}
	}
	return nil
}

// WriteFile writes a file if the rule allows.
func (o *Outputs) WriteFile(path string, data []byte) error { return o.Stream(path, writeBytes(data)) }

// Stream is [Outputs.WriteFile] for content that is made as it is written. It calls fill once
// at most, and after an error the file is as it was.
func (o *Outputs) Stream(path string, fill func(io.Writer) error) error {
	err := o.Check(path)
	if spared, ok := errors.AsType[*OverwriteError](err); ok {
		return o.acceptIfIdentical(spared, fill)
	}
	if err != nil {
		return err
	}

	before, _ := os.Stat(path) // nil for a new file
	// An input that is replaced by force may hold the only copy of what it had, so it stays the user's.
	named, inFolder := o.isInput(path)
	usersFile := before != nil && (named || inFolder && before.Size() > 0 && !o.Made(path))

	return o.Batch.stream(path, func(draft io.Writer) error {
		content := sha256.New()
		if err := fill(io.MultiWriter(draft, content)); err != nil {
			return err
		}

		now, err := os.Stat(path)
		if err == nil && !now.Mode().IsRegular() {
			return nil
		}
		writtenMeanwhile := err == nil && (before == nil || !now.ModTime().Equal(before.ModTime()))
		if writtenMeanwhile {
			if err := o.Check(path); err != nil {
				return err
			}
		}

		// The receipt comes before the file, so that no killed process leaves a file without one.
		if !usersFile {
			o.addReceipt(path, content.Sum(nil))
		}
		return nil
	})
}

// acceptIfIdentical succeeds if a file that may not be replaced already has what fill would write.
func (o *Outputs) acceptIfIdentical(spared *OverwriteError, fill func(io.Writer) error) error {
	file, err := os.Open(spared.Path)
	if err != nil {
		return spared
	}
	defer file.Close()

	old := compareWriter{bufio.NewReader(file), spared}
	err = fill(old)
	if errors.Is(err, spared) {
		return spared
	}
	if err != nil {
		return err
	}
	if _, err := old.ReadByte(); err != io.EOF {
		return spared
	}
	// A file that is its own origin is the user's, however Kishi would have written it.
	if named, _ := o.isInput(spared.Path); !named {
		o.adopt(spared.Path)
	}
	return nil
}

// compareWriter is a writer that fails as soon as it is given something other than what it reads.
type compareWriter struct {
	*bufio.Reader
	differs error
}

func (c compareWriter) Write(data []byte) (int, error) {
	old := make([]byte, len(data))
	if _, err := io.ReadFull(c.Reader, old); err != nil || !bytes.Equal(old, data) {
		return 0, c.differs
	}
	return len(data), nil
}

// adopt counts a file as it now stands among those that the command wrote.
func (o *Outputs) adopt(path string) {
	if content, err := hashFile(path); err == nil {
		o.addReceipt(path, content)
	}
}

// Made reports whether the command wrote a file from the same origin, and it is still as it was.
func (o *Outputs) Made(path string) bool {
	_, fromOrigin := o.written(path)
	return fromOrigin
}

func (o *Outputs) addReceipt(path string, content []byte) {
	log := o.log(path)
	log.add(o.receiptsFor(log, path, content))
}

// written looks up the receipts of a file with its present content.
func (o *Outputs) written(path string) (byCommand, fromOrigin bool) {
	content, err := hashFile(path)
	if err != nil {
		return false, false
	}
	log := o.log(path)
	command, origin := o.receiptsFor(log, path, content)
	return log.has(command), log.has(origin)
}

// log returns the receipts in which a file belongs.
func (o *Outputs) log(path string) *receipts {
	if o.logs == nil {
		o.logs = map[string]*receipts{}
		if o.Receipts != "" && canAppend(o.Receipts) {
			o.logs[o.Receipts] = &receipts{path: o.Receipts}
		}
	}
	if usual := o.logs[o.Receipts]; usual != nil {
		return usual
	}
	beside := filepath.Join(filepath.Dir(path), ".receipts")
	if o.logs[beside] == nil {
		o.logs[beside] = &receipts{path: beside}
	}
	return o.logs[beside]
}

func (o *Outputs) receiptsFor(log *receipts, path string, content []byte) (byCommand, fromOrigin receipt) {
	name := Resolved(path)
	if place, err := filepath.Rel(Resolved(filepath.Dir(log.path)), name); err == nil && filepath.IsLocal(place) {
		name = filepath.ToSlash(place)
	}
	byCommand = receiptOf(name, string(content), o.Command)
	fromOrigin = receiptOf(name, string(content), o.Command, o.Origin)
	return byCommand, fromOrigin
}

// isInput reports whether a file was named as an input, or else is in a folder that was.
func (o *Outputs) isInput(path string) (named, inFolder bool) {
	if o.inputs == nil {
		o.inputs = map[string]bool{}
		for _, input := range o.Inputs {
			o.inputs[Resolved(input)] = true
		}
	}
	path = Resolved(path)
	for above := path; above != filepath.Dir(above) && !inFolder; {
		above = filepath.Dir(above)
		inFolder = o.inputs[above]
	}
	return o.inputs[path], inFolder
}

func hashFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := sha256.New()
	_, err = io.Copy(content, file)
	return content.Sum(nil), err
}

// Resolved returns the canonical path of a file, absolute and free of links. The file need not exist yet.
func Resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Resolved(dir), filepath.Base(path))
	}
	return path
}
