package cli

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/app/gameroutes"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/tools/testenv"
)

var update = flag.Bool("update", false, "rewrite "+referenceFile+", and add what is new to "+surfaceFile)

const surfaceFile = "testdata/surface.txt"

// commandSurface lists each command, and each spelling and choice of its flags.
func commandSurface(n *kong.Node) (lines []string) {
	lines = []string{n.FullPath()}
	for i := range n.Positional {
		lines = append(lines, fmt.Sprint(n.FullPath(), " argument ", i+1))
	}
	for _, f := range n.Flags {
		names := append([]string{f.Name}, f.Aliases...)
		if f.Tag.Negatable != "" {
			names = append(names, "no-"+f.Name)
		}
		for _, name := range names {
			if !f.IsBool() {
				name += "="
			}
			lines = append(lines, n.FullPath()+" --"+name)
		}
		for choice := range strings.FieldsFuncSeq(f.Enum, func(r rune) bool { return r == ',' }) {
			lines = append(lines, n.FullPath()+" --"+f.Name+"="+choice)
		}
		if f.Short != 0 {
			lines = append(lines, fmt.Sprintf("%s -%c", n.FullPath(), f.Short))
		}
	}
	for _, child := range n.Children {
		lines = append(lines, commandSurface(child)...)
	}
	return lines
}

// answerSurface lists what a pattern's group matches in the answer of a command.
func answerSurface(t *testing.T, command, input, pattern string) (lines []string) {
	var out, complaints strings.Builder
	args := append(strings.Fields(command), "--data", t.TempDir())
	env := Env{In: strings.NewReader(input + "\n"), Out: &out, Err: &complaints}
	if Run(args, env) != succeeded {
		t.Fatal(command, &complaints)
	}
	for _, match := range regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(out.String(), -1) {
		lines = append(lines, fmt.Sprintf("kishi %s: %s", strings.TrimSpace(command+" "+input), match[1]))
	}
	return lines
}

// routeSurface lists the routes of the HTTP API.
func routeSurface(t *testing.T) []string {
	data := t.TempDir()
	all := gameroutes.All(games, libraryIndexes, install.Open(data, nil, install.Source{}))
	s, err := server.New(server.Config{Games: games, Data: data, Routes: all})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	return s.Patterns()
}

// A line of the list has been released. It is taken out only with an upgrade step in CHANGELOG.md.
func TestTheReleasedSurfaceIsKept(t *testing.T) {
	offered := slices.Concat(
		commandSurface(newParser(new(commands), Env{}, nil).Model.Node),
		answerSurface(t, "go gtp", "list_commands", `^(?:= )?(\S+)$`),
		answerSurface(t, "wudao gtp", "list_commands", `^(?:= )?(\S+)$`),
		answerSurface(t, "minishogi usi", "usi", `^option name (\S+ type \w+)`),
		answerSurface(t, "minishogi usi", "uci", `^option name (\S+ type \w+)`),
		answerSurface(t, "experiment", "", `^([a-z]\S*) `),
		routeSurface(t),
	)
	testenv.CheckReleased(t, surfaceFile, offered, *update)
}

func TestEveryCommandHasHelp(t *testing.T) {
	for _, leaf := range newParser(new(commands), Env{}, nil).Model.Leaves(false) {
		var out strings.Builder
		status := Run(strings.Fields("help "+leaf.Path()), Env{Out: &out, Err: &out})
		help := strings.Join(strings.Fields(out.String()), " ")
		for _, f := range leaf.Flags {
			lacksDefault := f.Default != "" && !strings.Contains(help, "(default: "+f.Default+")")
			if status != succeeded || !strings.HasSuffix(f.Help, ".") || lacksDefault {
				t.Errorf("%s --%s is not described in %s", leaf.FullPath(), f.Name, help)
			}
		}
	}
}

func TestJSONFieldsAreInLowerCase(t *testing.T) {
	kataGoPackages := []string{"katarules", "analysis", "analysisbench"}
	capital := regexp.MustCompile(`json:"[^",]*[A-Z][^"]*"`)
	err := filepath.WalkDir("..", func(name string, _ fs.DirEntry, err error) error {
		isSource := filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
		namedByKataGo := slices.Contains(kataGoPackages, filepath.Base(filepath.Dir(name)))
		if err != nil || !isSource || namedByKataGo {
			return err
		}
		source, err := os.ReadFile(name)
		if tag := capital.Find(source); tag != nil {
			t.Errorf("%s has %s: join words with _", name, tag)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
