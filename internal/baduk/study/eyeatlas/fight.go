package eyeatlas

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/eye"
	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
)

// maxMoves is far more than a fight lasts, unless someone repeats a ko for fun.
const maxMoves = 400

// Fight is a shape and the moves made in it so far. Black, side 0, defends.
type Fight struct {
	Shape     string    `json:"shape"`
	Place     string    `json:"place"`
	Liberties int       `json:"liberties"`
	First     game.Side `json:"first"`
	Threats   game.Side `json:"threats"` // who may retake a ko at once
	Moves     []string  `json:"moves"`   // vertices, or "pass"
}

// Assessment is a fight's position, and what the search makes of it.
type Assessment struct {
	Entry eye.Entry `json:"entry"`
	// Statuses has the shape's status in each place, for each number of liberties.
	Statuses map[string][]string `json:"statuses"`
	Position Position            `json:"position"`
	Outcome  eye.Outcome         `json:"outcome"`
	Result   eye.Outcome         `json:"result,omitempty"` // once it is over
	Options  []Option            `json:"options"`          // best first
}

// Position is what the page's board shows.
type Position struct {
	Position string    `json:"position"`
	ToMove   game.Side `json:"to_play"`
	Last     string    `json:"last,omitempty"`
	Legal    []string  `json:"legal"`
	Barred   []string  `json:"barred,omitempty"` // by ko
	View     game.View `json:"view"`
}

// Option is a legal move, with the outcome of best play after it.
type Option struct {
	Move    string      `json:"move"`
	Outcome eye.Outcome `json:"outcome"`
	Retake  bool        `json:"retake,omitempty"`
}

// searching lets one fight be solved at a time, which bounds the memory in use.
var searching = make(chan struct{}, 1)

// Assess plays a fight's moves, and returns where it stands.
func Assess(ctx context.Context, f Fight) (Assessment, error) {
	s, err := eye.ParseSpace(f.Shape, f.Place)
	if err := cmp.Or(err, eye.CheckLiberties(f.Liberties)); err != nil {
		return Assessment{}, err
	}
	if (f.First|f.Threats)&^1 != 0 || len(f.Moves) > maxMoves {
		return Assessment{}, fmt.Errorf("a fight has sides 0 and 1, and at most %d moves", maxMoves)
	}
	select {
	case searching <- struct{}{}:
		defer func() { <-searching }()
	case <-ctx.Done():
		return Assessment{}, ctx.Err()
	}

	b := boardFight{newLayout(s, f.Liberties), eye.NewFight(s, f.Liberties, eye.Role(f.First), eye.Role(f.Threats))}
	// Every position is assessed, as it was when it was played, so that each reply
	// carries on the proof that the last one began.
	a, err := b.fight.Assess()
	last := ""
	for i := 0; i < len(f.Moves) && cmp.Or(err, ctx.Err()) == nil; i++ {
		last = f.Moves[i]
		if !b.play(a, last) {
			return Assessment{}, fmt.Errorf("move %d: %.20q cannot be played", i+1, last)
		}
		a, err = b.fight.Assess()
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return Assessment{}, err
	}

	now := Assessment{
		Entry:    s.Entry(f.Liberties),
		Statuses: statuses(s.Shape),
		Outcome:  a.Outcome,
		Result:   a.Result,
		Options:  []Option{},
	}
	now.Position, err = b.position(a.Result == eye.Dead)
	now.Position.Last = last
	for _, o := range a.Options {
		for _, p := range b.points(o.Move) {
			now.Options = append(now.Options, Option{p.String(), o.Outcome, o.Retake})
			now.Position.Legal = append(now.Position.Legal, p.String())
		}
	}
	return now, err
}

func statuses(shape eye.Shape) map[string][]string {
	all := map[string][]string{}
	for _, place := range eye.Places {
		for _, v := range (eye.Space{Shape: shape, Place: place}).Verdicts() {
			all[place.String()] = append(all[place.String()], v.Status())
		}
	}
	return all
}

// boardFight is a fight on its board.
type boardFight struct {
	layout
	fight *eye.Fight
}

// points returns where on the board a move can be made.
func (b *boardFight) points(m eye.Move) []baduk.Point {
	switch m {
	case eye.Pass:
		return []baduk.Point{baduk.Pass}
	case eye.Fill:
		return b.outside
	}
	return []baduk.Point{b.point(int(m))}
}

func (b *boardFight) play(a eye.Assessment, vertex string) bool {
	p, err := baduk.ParsePoint(vertex)
	i := slices.IndexFunc(a.Options, func(o eye.Option) bool { return slices.Contains(b.points(o.Move), p) })
	if err != nil || i < 0 {
		return false
	}
	if a.Options[i].Move == eye.Fill {
		b.outside = slices.DeleteFunc(b.outside, func(q baduk.Point) bool { return q == p })
		_ = b.board.Set(p, baduk.White) // p is on the board
	}
	return b.fight.Play(a.Options[i].Move)
}

func (b *boardFight) position(captured bool) (Position, error) {
	board := b.board
	for role, c := range colors {
		for cell := range b.fight.Stones(eye.Role(role)).All() {
			_ = board.Set(b.point(cell), c) // the box is on the board
		}
	}
	if captured {
		board.RemoveSmothered(baduk.Black)
	}
	text := board.String() + [...]string{" x", " o"}[b.fight.ToMove()]
	state, err := gogame.Game{}.Start(game.Setup{"position": text})
	if err != nil {
		return Position{}, err
	}
	p := Position{Position: text, ToMove: game.Side(b.fight.ToMove()), Legal: []string{}, View: state.View()}
	if cell, ok := b.fight.Ko(); ok && !captured {
		p.Barred = []string{b.point(cell).String()}
	}
	return p, nil
}
