package figure

import (
	"fmt"
	"regexp"
	"strconv"

	"golang.org/x/text/width"
)

// Range is some moves or problems, counted from 1, with both its ends. Last is 0 for all that
// follow, and the zero value is all there are.
type Range struct{ First, Last int }

var rangeText = regexp.MustCompile(`^\s*(\d{0,9})\s*(?:([-–~〜:]|\.\.)\s*(\d{0,9})\s*)?$`)

// ParseRange reads "21-40", "21-", "-40" or "21". An empty text is the zero value.
func ParseRange(text string) (Range, error) {
	if text == "" {
		return Range{}, nil
	}
	parts := rangeText.FindStringSubmatch(width.Fold.String(text))
	if parts == nil || parts[1]+parts[3] == "" {
		return Range{}, fmt.Errorf("%.40q is not a range such as 1-50", text)
	}
	first, last := parts[1], parts[3]
	if parts[2] == "" {
		last = first
	}
	r := Range{First: 1}
	if first != "" {
		r.First, _ = strconv.Atoi(first) // it is a few digits
	}
	r.Last, _ = strconv.Atoi(last) // and this is 0 if it is empty
	switch {
	case r.First == 0 || last != "" && r.Last == 0:
		return Range{}, fmt.Errorf("the range %.40q is impossible: counting begins at 1", text)
	case last != "" && r.Last < r.First:
		return Range{}, fmt.Errorf("the range %.40q is impossible: it ends before it begins", text)
	}
	return r, nil
}

// Within returns the range with both ends given, among so many things, or an error if it goes past them.
func (r Range) Within(count int, noun string) (Range, error) {
	switch {
	case r == Range{}:
		return Range{1, count}, nil
	case count == 0:
		return r, fmt.Errorf(`the range "%v" is impossible: there is no %s`, r, noun)
	case max(r.First, r.Last) > count:
		return r, fmt.Errorf(`the range "%v" is impossible: the last %s is %d`, r, noun, count)
	case r.Last == 0:
		r.Last = count
	}
	return r, nil
}

func (r Range) String() string {
	switch r.Last {
	case 0:
		return fmt.Sprint(r.First, "-")
	case r.First:
		return fmt.Sprint(r.First)
	}
	return fmt.Sprint(r.First, "-", r.Last)
}
