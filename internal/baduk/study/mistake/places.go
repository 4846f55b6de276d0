package mistake

import (
	"cmp"
	"math"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/board"
	"github.com/kishi/kishi/internal/baduk/grid"
)

const (
	// minChange is the least change on a point that is more than the network's noise.
	minChange = 0.1
	// minPlacePoints is the least that a place must lose or gain to be named.
	minPlacePoints = 1.0
	// minPlaceShare is the least that it must be of the largest loss.
	minPlaceShare = 0.25

	// A chain changes hands if its ownership, from -1 to 1, differs by flipChange between the
	// lines, and neither line leaves it with the wrong side by more than flipMargin, as a ko may.
	flipChange = 0.7
	flipMargin = 0.3
	// groupReach is the Manhattan distance within which such chains of a colour are one group.
	groupReach = 3
	// fightChange is the least change on a point that goes with a group.
	fightChange = 0.5
	// safeOwnership is the least with which stones are taken to live.
	safeOwnership = 0.3
)

// Place is a part of the board, with what the mover gains there by the move played.
type Place struct {
	Name   string
	Points float64
	// Changes has the points that it was summed over.
	Changes []Change
}

// Change is what the mover gains on one point, from -2 to 2.
type Change struct {
	Point baduk.Point
	Gain  float64
}

// placeNames are by thirds of the board, from the bottom left.
var placeNames = [3][3]string{
	{"lower-left", "bottom", "lower-right"},
	{"left", "centre", "right"},
	{"upper-left", "top", "upper-right"},
}

// Places returns where the lines differ, from the largest loss to the largest gain. Each
// connected area of loss or of gain counts wholly for the place of its centre of mass.
// There are none if no place loses a point.
func (c *Comparison) Places() (places []Place) {
	stones := board.New(&c.board)
	lost := stones.Components(func(p baduk.Point) bool { return c.change(p) <= -minChange })
	gained := stones.Components(func(p baduk.Point) bool { return c.change(p) >= minChange })
	for _, area := range slices.Concat(lost, gained) {
		name := c.placeName(area)
		i := slices.IndexFunc(places, func(p Place) bool { return p.Name == name })
		if i < 0 {
			i = len(places)
			places = append(places, Place{Name: name})
		}
		for _, p := range area {
			places[i].Points += c.change(p)
			places[i].Changes = append(places[i].Changes, Change{Point: p, Gain: c.change(p)})
		}
	}

	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(a.Points, b.Points) })
	if len(places) == 0 || places[0].Points > -minPlacePoints {
		return nil
	}
	least := max(minPlacePoints, -places[0].Points*minPlaceShare)
	return slices.DeleteFunc(places, func(p Place) bool { return math.Abs(p.Points) < least })
}

func (c *Comparison) placeName(area []baduk.Point) string {
	var sumX, sumY, mass float64
	for _, p := range area {
		x, y := p.XY()
		weight := math.Abs(c.change(p))
		sumX += weight * (float64(x) + 0.5)
		sumY += weight * (float64(y) + 0.5)
		mass += weight
	}
	width, height := c.board.Size()
	return placeNames[int(3*sumY/mass)/height][int(3*sumX/mass)/width]
}

// Group is chains of one colour that lie near each other, the largest first.
type Group struct {
	Color  baduk.Color
	Chains [][]baduk.Point
}

// Stones returns those of all its chains.
func (g Group) Stones() []baduk.Point { return slices.Concat(g.Chains...) }

// Groups returns the groups on the board that are the mover's after the better move and the
// opponent's after the one played, the largest first.
func (c *Comparison) Groups() (groups []Group) {
	chains := slices.DeleteFunc(c.chains(), func(chain []baduk.Point) bool { return !c.changesHands(chain) })
	slices.SortStableFunc(chains, func(a, b []baduk.Point) int { return len(b) - len(a) })
	for len(chains) > 0 {
		g := Group{Color: c.board.At(chains[0][0]), Chains: chains[:1:1]}
		chains = slices.Clone(chains[1:])
		for {
			i := slices.IndexFunc(chains, func(chain []baduk.Point) bool {
				return c.board.At(chain[0]) == g.Color && near(chain, g.Stones())
			})
			if i < 0 {
				break
			}
			g.Chains = append(g.Chains, chains[i])
			chains = slices.Delete(chains, i, i+1)
		}
		groups = append(groups, g)
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Stones()) - len(a.Stones()) })
	return groups
}

// AreaLostWith returns a chain and the points connected to it on which the mover loses much.
func (c *Comparison) AreaLostWith(chain []baduk.Point) []baduk.Point {
	return board.New(&c.board).Flood(chain[0], func(p baduk.Point) bool {
		return c.change(p) <= -fightChange || slices.Contains(chain, p)
	})
}

// LivesEitherWay reports whether some points are a colour's after both lines.
func (c *Comparison) LivesEitherWay(points []baduk.Point, color baduk.Color) bool {
	better := c.better.ownership.mean(points)
	played := c.played.ownership.mean(points)
	if color == c.mover {
		return min(better, played) >= safeOwnership
	}
	return max(better, played) <= -safeOwnership
}

func (c *Comparison) chains() [][]baduk.Point {
	stones := board.New(&c.board)
	black := stones.Components(func(p baduk.Point) bool { return c.board.At(p) == baduk.Black })
	white := stones.Components(func(p baduk.Point) bool { return c.board.At(p) == baduk.White })
	return slices.Concat(black, white)
}

func (c *Comparison) changesHands(chain []baduk.Point) bool {
	better := c.better.ownership.mean(chain)
	played := c.played.ownership.mean(chain)
	return better-played >= flipChange && better > -flipMargin && played < flipMargin
}

func near(some, others []baduk.Point) bool {
	return slices.ContainsFunc(some, func(p baduk.Point) bool {
		return slices.ContainsFunc(others, func(q baduk.Point) bool { return grid.Distance(p, q) <= groupReach })
	})
}
