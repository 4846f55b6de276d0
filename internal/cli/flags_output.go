package cli

import (
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"strings"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/internal/system/disk"
)

// forceFlag belongs to every command that could replace a file.
type forceFlag struct {
	Force bool `help:"Replace a file even if this command did not write it, or it has been edited since."`
}

// receiptsFile is where, in the data folder, the commands remember what they wrote.
const receiptsFile = "receipts"

// outputs returns the way for the running command to write its files.
func (f forceFlag) outputs(env Env) *disk.Outputs {
	out := &disk.Outputs{Command: env.command, Force: f.Force}
	if dir, err := env.data.path(); err == nil { // without one, they stand beside the files
		out.Receipts = filepath.Join(dir, receiptsFile)
	}
	return out
}

// recordsBeside yields the games of a command's inputs, but for the files that it has itself put
// into their folders, at or under an output path. Reading those would multiply them at each run.
func (f recordFlags) recordsBeside(
	env Env, out *disk.Outputs, output string, paths ...string,
) iter.Seq2[record.Found, error] {
	outputPath := disk.Resolved(output)
	isOwnOutput := func(file source.File) bool {
		if file.Named || output == "" {
			return false
		}
		relative, err := filepath.Rel(outputPath, disk.Resolved(file.Name))
		return err == nil && filepath.IsLocal(relative) && out.Made(file.Name)
	}

	reader := f.reader()
	return reader.ReadFiles(func(yield func(source.File, error) bool) {
		for file, err := range reader.Walker(env.In).Files(paths...) {
			if err == nil && isOwnOutput(file) {
				continue
			}
			if !yield(file, err) {
				return
			}
		}
	})
}

// outputNames gives each game a file in a folder, after the file that it came from.
type outputNames struct {
	dir   string
	taken map[string]int // how often each name has been asked for, in lower case as some systems compare
}

func (o *outputNames) next(found record.Found, extension string) string {
	if o.taken == nil {
		o.taken = map[string]int{}
	}
	stem := strings.TrimSuffix(found.File.Path, path.Ext(found.File.Path))
	name := stem + extension
	key := strings.ToLower(name)
	for o.taken[strings.ToLower(name)] > 0 {
		o.taken[key]++
		name = fmt.Sprintf("%s-%d%s", stem, o.taken[key], extension)
	}
	o.taken[strings.ToLower(name)]++
	return filepath.Join(o.dir, filepath.FromSlash(name))
}
