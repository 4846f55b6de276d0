package plot

// Bars is a bar chart, with intervals as error bars. The points of a series are
// its bars in the order of Groups; their X is not used.
type Bars struct {
	Labels
	Groups []string
	Series []Series
}

// SVG draws the chart.
func (c Bars) SVG() []byte {
	f := newFrame(c.Labels, c.Series, true)
	groupWidth := (right - left) / float64(max(len(c.Groups), 1))
	barWidth := min(0.75*groupWidth/float64(max(len(c.Series), 1)), 64)
	for g, name := range c.Groups {
		middle := left + groupWidth*(float64(g)+0.5)
		f.xTick(middle, truncate(name, groupWidth))
		for i, s := range c.Series {
			if g >= len(s.Points) || !s.Points[g].isFinite() {
				continue
			}
			p := s.Points[g]
			x := middle + barWidth*(float64(i)-float64(len(c.Series))/2)
			barTop := f.y.at(max(p.Y, 0))
			barBottom := f.y.at(min(p.Y, 0))
			f.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`,
				x+0.04*barWidth, barTop, 0.92*barWidth, barBottom-barTop, color(i))
			f.errorBar(x+barWidth/2, p, textColor)
		}
	}
	return f.finish()
}
