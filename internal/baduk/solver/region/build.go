package region

import (
	"maps"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/solver/localboard"
)

// extent says how much of a group's surroundings a region takes in.
type extent struct {
	steps int // from the group to the region's edge
	// safe is how many liberties away from the group put an attacking chain out of the fight.
	safe int
	// chase gives an attacking chain that is short of liberties room to run, and lets
	// one that is caught between the defender's stones race.
	chase bool
	// lone leaves out the defender's other chains if they have room of their own.
	lone bool
}

var (
	// Each list is tried in turn until a region fits.
	extents   = []extent{{steps: 3, safe: 2}, {steps: 3, safe: 2, lone: true}, {steps: 2, safe: 1, lone: true}}
	widenings = [][]extent{
		{{steps: 4, safe: 3, chase: true}, {steps: 4, safe: 3}, {steps: 4, safe: 2}, {steps: 3, safe: 3}},
		{{steps: 5, safe: 3, chase: true}, {steps: 5, safe: 2}},
	}
)

const (
	killSteps            = 3 // the fewest that a region needs to show more than life
	safeOpenLiberties    = 3 // liberties in the open that make a chain of the defender's safe
	safeDistantLiberties = 5 // liberties away from the group that make any chain safe in a crowded position
	raceLiberties        = 5 // the most that a chain in such a race has
	maxPocket            = 6 // an empty area up to this size leads nowhere
	maxBridge            = 5 // the most empty points between the group and a safe friend that it may link to
)

// regionBuilder is a region being drawn.
type regionBuilder struct {
	*survey
	extent
	fight
	defender       baduk.Color
	group          []*chain            // the target, and the chains that share its fate
	steps          map[baduk.Point]int // from the group to the empty points near it
	outer          points              // empty points away from the group, with room around them
	killUnprovable bool                // contested chains pass for safe
}

// newBuilder finds the group of a fight's target. Only life is shared with other chains.
func (s *survey) newBuilder(f fight, r extent, killUnprovable bool) *regionBuilder {
	rb := &regionBuilder{
		survey:         s,
		extent:         r,
		fight:          f,
		defender:       f.target[0].color,
		group:          slices.Clone(f.target),
		killUnprovable: killUnprovable,
	}
	for rb.measureSteps(); f.aim == localboard.Life && rb.growGroup(); {
		rb.measureSteps()
	}
	return rb
}

// infer draws the region around the group.
func (rb *regionBuilder) infer() localboard.Layout {
	// Play goes on near the group, on the way to its friends, and around the weak
	// chains that it can get at.
	inner := setOf(stonesOf(rb.group))
	for p, n := range rb.steps {
		if n < rb.extent.steps {
			inner.add(p)
		}
	}

	inner.add(rb.needed...)
	if rb.aim == localboard.Race {
		prey := stonesOf(rb.other)
		inner.add(prey...)
		inner.add(slices.Collect(maps.Keys(rb.distances(prey, rb.extent.steps-1)))...)
	}
	rb.bridge(inner)
	weak := rb.weakBeside(inner.sorted())
	helpers := slices.DeleteFunc(rb.weakBeside(stonesOf(weak)), func(c *chain) bool { return c.color != rb.defender })
	for _, c := range slices.Concat(weak, helpers) {
		inner.add(c.stones...)
		inner.add(c.liberties...)
		if rb.chase && c.color != rb.defender && len(c.liberties) <= 2 {
			inner.add(slices.Collect(maps.Keys(rb.distances(c.stones, 2)))...)
		}
	}

	// A chain that is left outside counts as safe. That will not do for a weak one of the defender's,
	// nor for one of the attacker's that is shut in, to which its inner stones could link.
	region := rb.surround(inner)
	for again := true; again; {
		again = false
		for _, c := range rb.weakBeside(region.sorted()) {
			if c.color == rb.defender || !rb.killUnprovable && !inner[c.stones[0]] && rb.isShutIn(c) {
				inner.add(c.stones...)
				region = rb.surround(inner)
				again = true
			}
		}
	}
	region.add(rb.edgeToWall(region)...)
	return rb.layout(rb.withCapturable(region))
}

// edgeToWall returns the points that continue a region along the first line to the attacker's wall, where that is near.
// Short of it a stone of the attacker's may be captured from behind.
func (rb *regionBuilder) edgeToWall(region points) (more []baduk.Point) {
	touchesWall := func(p baduk.Point) bool {
		return slices.ContainsFunc(rb.chainsAt(rb.neighbours(p)), func(c *chain) bool {
			return c.color != rb.defender && !region[c.stones[0]]
		})
	}
	for _, end := range region.sorted() {
		if rb.line(end) > 1 || rb.occupied(end) {
			continue
		}
		way := []baduk.Point{end}
		for len(way) <= influenceSteps && !touchesWall(end) {
			around := rb.neighbours(end)
			next := slices.IndexFunc(around, func(p baduk.Point) bool {
				return rb.line(p) == 1 && rb.empty(p) && !region[p] && !slices.Contains(way, p)
			})
			if next < 0 {
				break
			}
			end = around[next]
			way = append(way, end)
		}
		if touchesWall(end) {
			more = append(more, way...)
		}
	}
	return more
}

// measureSteps finds how far the empty points are from the group.
func (rb *regionBuilder) measureSteps() {
	rb.steps = rb.distances(stonesOf(rb.group), maxBridge)
	rb.outer = points{}
	for _, area := range rb.areas(func(p baduk.Point) bool { return rb.empty(p) && !rb.near(p) }) {
		if len(area) > maxPocket {
			rb.outer.add(area...)
		}
	}
}

func (rb *regionBuilder) near(p baduk.Point) bool { return rb.steps[p] == 1 || rb.steps[p] == 2 }

// growGroup adds to the group the shut-in chains of its colour that are near it or that
// face the same weak enemy, and reports whether there were any.
func (rb *regionBuilder) growGroup() bool {
	before := len(rb.group)
	stones := stonesOf(rb.group)
	contact := slices.DeleteFunc(slices.Sorted(maps.Keys(rb.steps)), func(p baduk.Point) bool { return !rb.near(p) })
	for _, c := range rb.weakBeside(stones) {
		if c.openLiberties == 0 {
			contact = append(contact, c.stones...)
		}
	}
	for _, c := range rb.weakBeside(contact) {
		if c.color == rb.defender && c.openLiberties == 0 && !slices.Contains(rb.group, c) {
			rb.group = append(rb.group, c)
		}
	}
	return len(rb.group) > before
}

func (rb *regionBuilder) weakBeside(list []baduk.Point) []*chain {
	return slices.DeleteFunc(rb.chainsAt(rb.border(list)), rb.isSafe)
}

// isSafe reports whether a chain can be taken as alive whatever happens to the group.
func (rb *regionBuilder) isSafe(c *chain) bool {
	if slices.Contains(rb.group, c) {
		return false
	}
	if slices.Contains(rb.other, c) {
		return rb.aim == localboard.Connection
	}
	distant := rb.distantLiberties(c)
	if c.color == rb.defender {
		nearlyOut := c.openLiberties == safeOpenLiberties-1 && distant >= safeOpenLiberties
		out := c.openLiberties >= safeOpenLiberties || nearlyOut
		return c.passAlive || out || rb.lone && distant >= safeDistantLiberties
	}
	inRace := rb.chase && c.openLiberties == 0 && len(c.liberties) <= raceLiberties && rb.meetsFriend(c)
	if inRace || !rb.killUnprovable && rb.isContested(c) {
		return c.passAlive
	}
	reachesOutside := rb.outer.count(c.liberties) >= rb.safe && len(c.liberties) > rb.safe
	return c.passAlive || reachesOutside || distant >= safeDistantLiberties
}

// distantLiberties counts the liberties of a chain that are not near the group.
func (rb *regionBuilder) distantLiberties(c *chain) int {
	return len(slices.DeleteFunc(slices.Clone(c.liberties), rb.near))
}

// meetsFriend reports whether a chain or its liberties touch a stone of the defender's outside the group.
func (rb *regionBuilder) meetsFriend(c *chain) bool {
	return slices.ContainsFunc(rb.chainsAt(rb.border(slices.Concat(c.stones, c.liberties))), func(other *chain) bool {
		return other.color == rb.defender && !slices.Contains(rb.group, other)
	})
}

// bridge adds the empty points on short ways from the group to its safe friends.
func (rb *regionBuilder) bridge(inner points) {
	friends := slices.DeleteFunc(slices.Clone(rb.chains), func(c *chain) bool {
		return c.color != rb.defender || !rb.isSafe(c)
	})
	for p, n := range rb.distances(stonesOf(friends), maxBridge) {
		mayLink := !rb.lone && rb.line(p) <= 2 || rb.aim == localboard.Connection
		if m := rb.steps[p]; m > 0 && m+n-1 <= maxBridge && mayLink {
			inner.add(p)
		}
	}
}

// surround returns the inner points with the empty ones beside them, and the pockets
// that this leaves.
func (s *survey) surround(inner points) points {
	region := maps.Clone(inner)
	region.add(slices.DeleteFunc(s.border(inner.sorted()), s.occupied)...)
	for _, area := range s.areas(func(p baduk.Point) bool { return s.empty(p) && !region[p] }) {
		if len(area) <= maxPocket && region.count(s.border(area)) > 0 {
			region.add(area...)
		}
	}
	return region
}

// given completes a region that the user drew. Chains that leave it are safe, but for
// the target and its opponent in a race.
func (s *survey) given(f fight, list []baduk.Point) localboard.Layout {
	target := f.target
	region := setOf(list)
	for _, c := range s.chains {
		if region.count(c.stones) < len(c.stones) || slices.Contains(f.other, c) {
			region.remove(c.stones...)
		}
	}
	region.add(stonesOf(target)...)
	if f.aim == localboard.Race {
		region.add(stonesOf(f.other)...)
		region.add(slices.DeleteFunc(s.border(stonesOf(f.other)), s.occupied)...)
	}
	// The defender's stones need their liberties, and the outside starts past the last empty point.
	for _, p := range region.sorted() {
		if s.board.At(p) != target[0].color.Other() {
			region.add(slices.DeleteFunc(s.neighbours(p), s.occupied)...)
		}
	}
	// A chain of the attacker's that has all its liberties outside is safe too.
	for _, c := range s.chains {
		if region.count(c.liberties) == 0 {
			region.remove(c.stones...)
		}
	}
	return s.layout(s.withCapturable(region))
}

// withCapturable adds to a region the chains that have no liberty outside it, and
// so cannot be called safe.
func (s *survey) withCapturable(region points) points {
	for _, c := range s.chains {
		if !c.passAlive && region.count(c.liberties) == len(c.liberties) {
			region.add(c.stones...)
		}
	}
	return region
}

// layout finds the exits of a region: where it meets empty points, except on the
// first line, along which no group escapes.
func (s *survey) layout(region points) localboard.Layout {
	l := localboard.Layout{Board: s.board, Region: region.sorted()}
	for _, p := range l.Region {
		leaves := slices.ContainsFunc(s.neighbours(p), func(q baduk.Point) bool { return s.empty(q) && !region[q] })
		if s.empty(p) && leaves && s.line(p) > 1 {
			l.Exits = append(l.Exits, p)
		}
	}
	return l
}
