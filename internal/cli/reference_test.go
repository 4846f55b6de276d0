package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// referenceFile is generated from the commands' help, so that the two cannot differ.
const referenceFile = "docs/reference/commands.md"

const referenceIntro = `<!-- Generated from the commands' help by "go test ./internal/cli -update". Do not edit. -->

# Commands

This is the text of ` + "`kishi COMMAND --help`" + `. Results go to standard output, and progress and warnings to
standard error. The exit status is 0 on success, 1 on failure, and 2 for a command line that cannot be parsed.
`

func TestTheReferenceIsCurrent(t *testing.T) {
	want := reference(newParser(new(commands), Env{}, nil).Model.Node)
	path := filepath.Join(testenv.Root(), filepath.FromSlash(referenceFile))
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is out of date: run this test with -update", referenceFile)
	}
}

// entry is a command as the reference has it. One that is the same in several games has one entry.
type entry struct {
	node  *kong.Node
	games []string // under whose names it is given
	name  string   // without the game, as in "library add"
}

func (e *entry) title() string {
	switch len(e.games) {
	case 0:
		return "kishi " + e.name
	case 1:
		return "kishi " + e.games[0] + " " + e.name
	}
	return "kishi GAME " + e.name
}

// entries returns the commands in the order of the help.
func entries(root *kong.Node) (all []*entry) {
	for _, leaf := range root.Leaves(true) {
		if leaf.Parent == root {
			all = append(all, &entry{node: leaf, name: leaf.Path()})
			continue
		}
		gameName, name, _ := strings.Cut(leaf.Path(), " ")
		same := slices.IndexFunc(all, func(e *entry) bool {
			return e.name == name && e.node.Help == leaf.Help && e.node.Target.Type() == leaf.Target.Type()
		})
		if same >= 0 {
			all[same].games = append(all[same].games, gameName)
		} else {
			all = append(all, &entry{node: leaf, games: []string{gameName}, name: name})
		}
	}
	return all
}

// section is a heading of the reference, with the commands under it.
type section struct {
	title   string
	entries []*entry
}

func sections(root *kong.Node) []section {
	all := entries(root)
	where := func(title string, belongs func(*entry) bool) section {
		return section{title, slices.DeleteFunc(slices.Clone(all), func(e *entry) bool { return !belongs(e) })}
	}
	list := []section{
		where("General", func(e *entry) bool { return len(e.games) == 0 }),
		where("In several games", func(e *entry) bool { return len(e.games) > 1 }),
	}
	for _, g := range games {
		own := []string{g.Info().Name}
		list = append(list, where(g.Info().Title, func(e *entry) bool { return slices.Equal(e.games, own) }))
	}
	return list
}

// reference returns the page, in Markdown.
func reference(root *kong.Node) string {
	var page strings.Builder
	page.WriteString(referenceIntro)
	page.WriteString("\n| Command | What it does |\n|---|---|\n")
	for _, s := range sections(root) {
		fmt.Fprintf(&page, "| **%s** | |\n", s.title)
		for _, e := range s.entries {
			anchor := strings.ToLower(strings.ReplaceAll(e.title(), " ", "-"))
			name := strings.TrimPrefix(e.title(), "kishi ")
			fmt.Fprintf(&page, "| [`%s`](#%s) | %s |\n", name, anchor, markdown(e.node.Help))
		}
	}

	page.WriteString("\nEvery command takes these flags:\n")
	writeTable(&page, "Flag", nil, root.Flags)

	for _, s := range sections(root) {
		fmt.Fprintf(&page, "\n## %s\n", s.title)
		for _, e := range s.entries {
			writeEntry(&page, e)
		}
	}
	return page.String()
}

func writeEntry(page *strings.Builder, e *entry) {
	n := e.node
	fmt.Fprintf(page, "\n### %s\n\n```\n%s\n```\n\n%s", e.title(), usage(e), markdown(n.Help))
	if last := len(e.games) - 1; last > 0 {
		fmt.Fprintf(page, " GAME is `%s` or `%s`.", strings.Join(e.games[:last], "`, `"), e.games[last])
	}
	if n.Group != nil && n.Group.Key == "data" {
		page.WriteString(" It is for rebuilding the built-in data.")
	}
	page.WriteString("\n")

	heading := "Flag"
	if len(n.Positional) > 0 {
		heading = "Argument or flag"
	}
	writeTable(page, heading, n.Positional, n.Flags)
}

// usage returns a command with its arguments, and the flags that it must have.
func usage(e *entry) string {
	words := []string{e.title()}
	for _, argument := range e.node.Positional {
		if argument.Required {
			words = append(words, argumentName(argument))
		} else {
			words = append(words, "["+argumentName(argument)+"]")
		}
	}
	hasOptional := false
	for _, f := range e.node.Flags {
		if f.Required {
			words = append(words, "--"+f.Name+" "+f.PlaceHolder)
		} else {
			hasOptional = true
		}
	}
	if hasOptional {
		words = append(words, "[flags]")
	}
	return strings.Join(words, " ")
}

func argumentName(argument *kong.Positional) string {
	name := strings.ToUpper(argument.Name)
	if argument.IsCumulative() {
		return name + "..."
	}
	return name
}

func flagName(f *kong.Flag) string {
	name := "--" + f.Name
	if f.Tag.Negatable != "" {
		name = "--[no-]" + f.Name
	}
	if f.Short != 0 {
		name = fmt.Sprintf("-%c, %s", f.Short, name)
	}
	if !f.IsBool() {
		name += " " + f.PlaceHolder
	}
	return name
}

// writeTable lists the arguments, the flags that are in no group, and then each group under its title.
func writeTable(page *strings.Builder, heading string, arguments []*kong.Positional, flags []*kong.Flag) {
	if len(arguments)+len(flags) == 0 {
		return
	}
	fmt.Fprintf(page, "\n| %s | Meaning |\n|---|---|\n", heading)
	row := func(name string, v *kong.Value) {
		fmt.Fprintf(page, "| `%s` | %s |\n", name, markdown(withDefault(v)))
	}
	for _, argument := range arguments {
		row(argumentName(argument), argument)
	}
	for _, f := range flags {
		if f.Group == nil {
			row(flagName(f), f.Value)
		}
	}

	title := ""
	for _, f := range flags {
		if f.Group == nil {
			continue
		}
		if f.Group.Title != title {
			title = f.Group.Title
			fmt.Fprintf(page, "| **%s** | |\n", title)
		}
		row(flagName(f), f.Value)
	}
}

var (
	// codeInHelp matches an example in quotes or a flag, with the character before it.
	codeInHelp   = regexp.MustCompile(`(^|[ (])(?:'([^']+)'|"([^"]+)"|(--[a-z-]+))`)
	escapeMarkup = strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`)
)

// markdown returns a help text as it can stand in a table, with its examples and flags as code.
func markdown(help string) string {
	return codeInHelp.ReplaceAllString(escapeMarkup.Replace(help), "$1`$2$3$4`")
}
