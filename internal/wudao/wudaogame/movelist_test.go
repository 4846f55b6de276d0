package wudaogame

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestJoinedListsAreSeveralGames(t *testing.T) {
	for text, want := range map[string]string{
		"1. b2 d4 2. c3 c2\n\n1. a1 a2\n":           "4 2",
		"Game one\n1.b2 d4\nGame two\n1.a1 a2 2.e5": "2 3",
		"b2 d4 c3 1-0\na1 a2\n":                     "3 2",
		"b2 d4\n.../.x./... o a1\n":                 "2 1",
		"1. b2 z9\n1. a1 a2\n":                      "error 2",
		"1. b2\n1... d4\n2. c3\n10. a1\n":           "4",
		"1 black b2\n1 white d4\n":                  "2",
		"b2 d4\nc3 c2\n1-0\nWell played\n":          "4",
	} {
		var got []string
		for r, err := range (Game{}).readLists(text) {
			if err != nil {
				got = append(got, "error")
			} else {
				got = append(got, fmt.Sprint(len(slices.Collect(r.Root.MainLine()))-1))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave games of %v moves, want %s", text, got, want)
		}
	}
}
