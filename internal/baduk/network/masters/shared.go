package masters

import (
	"slices"
	"sync"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/model"
	"github.com/kishi/kishi/internal/baduk/network/predict"
)

// maxIdle is how many games are followed between their moves.
const maxIdle = 8

// idle has the policies that are not in use, the least recently used first.
var idle struct {
	sync.Mutex
	policies []*Policy
}

var sharedHead = sync.OnceValue(func() *model.Head {
	head, err := BuiltInHead()
	if err != nil {
		panic(err) // the build is broken, as this package's tests show
	}
	return head
})

// Evaluate is [Policy.Evaluate] with the built-in head and one symmetry, for any goroutine. It keeps
// its place in the last few games, so that a move costs one evaluation, whoever asks and for either side.
func Evaluate(g *baduk.Game, side baduk.Color) predict.Prediction {
	p := takeIdle(g)
	if p == nil {
		p = New(sharedHead(), 1)
	}
	prediction := p.Evaluate(g, side)

	idle.Lock()
	defer idle.Unlock()
	idle.policies = append(idle.policies, p)
	idle.policies = slices.Delete(idle.policies, 0, max(len(idle.policies)-maxIdle, 0))
	return prediction
}

// takeIdle returns the policy that has followed a game furthest, or nil if none has followed it.
func takeIdle(g *baduk.Game) *Policy {
	idle.Lock()
	defer idle.Unlock()
	board := g.Board()
	var furthest *Policy
	for _, p := range idle.policies {
		suits := p.canFollow(g) || !covers(&board) // on another board there is nothing to follow
		if suits && (furthest == nil || len(p.moves) > len(furthest.moves)) {
			furthest = p
		}
	}
	idle.policies = slices.DeleteFunc(idle.policies, func(p *Policy) bool { return p == furthest })
	return furthest
}
