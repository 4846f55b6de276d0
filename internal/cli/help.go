package cli

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/kishi/kishi/internal/system/version"
)

func newParser(root *commands, env Env, exit func(int)) *kong.Kong {
	return kong.Must(root,
		kong.Name("kishi"),
		kong.Description(`Play and study Go, minishogi and Wudao chess. Start with "kishi serve".`),
		kong.Vars{"version": "kishi " + version.Current()},
		kong.Writers(env.Out, env.Err),
		kong.ConfigureHelp(kong.HelpOptions{
			Compact:             true,
			NoExpandSubcommands: true,
			FlagsLast:           true,
			WrapUpperBound:      120,
		}),
		kong.ValueFormatter(withDefault),
		kong.Groups{"data": "To rebuild the built-in data:", "katago": "For programs that start KataGo:"},
		kong.WithHyphenPrefixedParameters(true),
		kong.NamedMapper("path", kong.MapperFunc(readPath)),
		kong.Exit(exit),
	)
}

// readPath refuses an empty path, such as from an unset variable, which would mean the current folder.
func readPath(ctx *kong.DecodeContext, target reflect.Value) error {
	var path string
	if err := ctx.Scan.PopValueInto("path", &path); err != nil {
		return err
	}
	if path == "" {
		return errors.New("the path is empty")
	}
	target.SetString(kong.ExpandPath(path))
	return nil
}

// withDefault returns a flag's help, with any default at the end of its first sentence.
func withDefault(flag *kong.Value) string {
	if flag.Default == "" {
		return flag.Help
	}
	end := strings.Index(flag.Help+" ", ". ")
	return fmt.Sprintf("%s (default: %s)%s", flag.Help[:end], flag.Default, flag.Help[end:])
}

// asFlags reads "help COMMAND" and "version" as the flags of those names.
func asFlags(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help" || args[0] == "version":
		return slices.Concat(args[1:], []string{"--" + args[0]})
	}
	return args
}

// The parser's words for a bad value, which are a programmer's.
var (
	badTime   = regexp.MustCompile(`expected duration but got (".*"): time: .*`)
	badCount  = regexp.MustCompile(`a valid \d+ bit uint but`)
	badNumber = regexp.MustCompile(`a valid \d+ bit int but`)
)

// misuse says what is wrong with a command line, and where its help is.
func misuse(err error) string {
	command := "kishi"
	parsing, ok := errors.AsType[*kong.ParseError](err)
	if ok && parsing.Context != nil && parsing.Context.Selected() != nil {
		command = parsing.Context.Selected().FullPath()
	}
	text := badTime.ReplaceAllString(err.Error(), "expected a time with its unit, such as 500ms or 2s, but got $1")
	text = badCount.ReplaceAllString(text, "a count but")
	text = badNumber.ReplaceAllString(text, "a whole number but")
	return fmt.Sprintf("%s (see %s --help)", text, command)
}
