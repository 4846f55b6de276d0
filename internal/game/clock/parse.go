package clock

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// maxTime is past any real game, and leaves room for sums of times.
const maxTime = 365 * 24 * time.Hour

// ParseTime reads seconds ("0.5"), minutes and seconds ("1:30") or a time with
// its unit ("500ms").
func ParseTime(text string) (time.Duration, error) {
	spelled := text
	if minutes, seconds, ok := strings.Cut(text, ":"); ok {
		spelled = minutes + "m" + seconds + "s"
	} else if _, err := strconv.ParseFloat(text, 64); err == nil {
		spelled += "s"
	}
	d, err := time.ParseDuration(spelled)
	if err != nil || d < 0 || d > maxTime {
		return 0, fmt.Errorf("%.20q is not a time such as 10, 1:30 or 500ms", text)
	}
	return d, nil
}

// Parse reads a time control: main time alone ("60"), with an increment
// ("10+0.1"), with byoyomi ("60,5") or with Canadian overtime ("60,30/10").
func Parse(text string) (Clock, error) {
	c, err := parseFields(text)
	stoneless := c.Period > 0 && c.Stones < 1
	if err != nil || stoneless || c.Left() == 0 {
		return c, fmt.Errorf(`%.40q is not a time control such as 10+0.1, or "60,5" for byoyomi`, text)
	}
	return c, nil
}

func parseFields(text string) (c Clock, err error) {
	end := strings.IndexAny(text, "+,")
	if end < 0 {
		end = len(text)
	}
	c.Main, err = ParseTime(text[:end])
	if err != nil || end == len(text) {
		return c, err
	}

	if text[end] == '+' {
		c.Increment, err = ParseTime(text[end+1:])
		return c, err
	}

	period, stones, canadian := strings.Cut(text[end+1:], "/")
	c.Stones = 1
	c.Period, err = ParseTime(period)
	if err == nil && canadian {
		c.Stones, err = strconv.Atoi(stones)
	}
	return c, err
}

// String writes a clock at the start of a game, as [Parse] reads it.
func (c Clock) String() string {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) }
	main := seconds(c.Main)
	switch {
	case c.Period > 0 && c.Stones > 1:
		return fmt.Sprintf("%s,%s/%d", main, seconds(c.Period), c.Stones)
	case c.Period > 0:
		return main + "," + seconds(c.Period)
	case c.Increment > 0:
		return main + "+" + seconds(c.Increment)
	}
	return main
}
