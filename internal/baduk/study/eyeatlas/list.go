// Package eyeatlas is the app's atlas of eye shapes, on top of package eye.
//
// list.go chooses the shapes to browse. fight.go plays one out on the board that
// layout.go builds round it. Neither keeps anything between requests.
package eyeatlas

import (
	"cmp"
	"slices"

	"github.com/kishi/kishi/internal/baduk/eye"
)

// pageSize is the most shapes in a Listing.
const pageSize = 120

// Filter chooses shapes. An empty Tuple or Status lets all through.
type Filter struct {
	Size      int    `json:"size"`
	Place     string `json:"place"`
	Liberties int    `json:"liberties"`
	Tuple     string `json:"tuple"`
	Status    string `json:"status"`
	Offset    int    `json:"offset"`
}

// Listing is a page of the shapes that a Filter lets through.
type Listing struct {
	Census eye.Census  `json:"census"` // of the size and place, whatever the tuple and status
	Total  int         `json:"total"`  // on all the pages
	Shapes []eye.Entry `json:"shapes"`
}

// List returns the shapes that a filter chooses, in order of tuple.
func List(f Filter) (Listing, error) {
	place, err := eye.ParsePlace(f.Place)
	if err := cmp.Or(err, eye.CheckSize(f.Size), eye.CheckLiberties(f.Liberties)); err != nil {
		return Listing{}, err
	}
	spaces := eye.Spaces(f.Size, place)
	l := Listing{Census: eye.Count(spaces, f.Liberties), Shapes: []eye.Entry{}}
	spaces = slices.DeleteFunc(spaces, func(s eye.Space) bool {
		otherTuple := f.Tuple != "" && f.Tuple != s.Tuple().String()
		otherStatus := f.Status != "" && f.Status != s.Verdicts()[f.Liberties].Status()
		return otherTuple || otherStatus
	})
	l.Total = len(spaces)
	spaces = spaces[min(max(f.Offset, 0), len(spaces)):]
	for _, s := range spaces[:min(pageSize, len(spaces))] {
		l.Shapes = append(l.Shapes, s.Entry(f.Liberties))
	}
	return l, nil
}
