package plot

// Bars is a bar chart, with intervals as whiskers. The points of a series are
// its bars in the order of Groups; their X is not used.
type Bars struct {
	Labels
	Groups []string
	Series []Series
}

// SVG draws the chart.
func (c Bars) SVG() []byte {
	f := newFrame(c.Labels, c.Series, true)
	room := (right - left) / float64(max(len(c.Groups), 1))
	bar := min(0.75*room/float64(max(len(c.Series), 1)), 64)
	for g, name := range c.Groups {
		middle := left + room*(float64(g)+0.5)
		f.xTick(middle, shorten(name, room))
		for i, s := range c.Series {
			if g >= len(s.Points) || !s.Points[g].drawn() {
				continue
			}
			p, x := s.Points[g], middle+bar*(float64(i)-float64(len(c.Series))/2)
			from, to := f.y.at(max(p.Y, 0)), f.y.at(min(p.Y, 0))
			f.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`, x+0.04*bar, from, 0.92*bar, to-from, color(i))
			f.whisker(x+bar/2, p, ink)
		}
	}
	return f.finish()
}
