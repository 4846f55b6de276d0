// Package checker verifies a certificate of life or death in Go. It shares no code with the solver,
// and imports only the public rules, package baduk.
//
// A [Certificate] makes claims about a target, each proved by a graph of lemmas. A lemma shows a part
// of the board, its relevance zone, and says that the claim's winner wins every position that agrees with it
// there, whatever stands elsewhere. Start at [Verify] in check.go. rules.go plays a move on a board
// that is known only in part, goal.go tells when a goal is reached, and life.go has Benson's test.
package checker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/kishi/kishi/baduk"
)

// The name and the version of the format.
const (
	Format  = "kishi go certificate"
	Version = 1
)

// Certificate is a position with proofs of what becomes of a target there.
type Certificate struct {
	Format  string        `json:"format"`
	Version int           `json:"version"`
	Board   string        `json:"board"` // as baduk.Board.String writes it
	ToMove  baduk.Color   `json:"to_move"`
	Ko      baduk.Point   `json:"ko,omitempty"` // where ToMove may not retake at once
	Target  []baduk.Point `json:"target"`       // stones of the defender's
	Claims  []Claim       `json:"claims"`
}

// Goal is what a claim says.
type Goal string

// The goals.
const (
	// Capture is that the attacker captures every stone of the target.
	Capture Goal = "capture"
	// Survive is that it never does, although play may go on for ever.
	Survive Goal = "survive"
	// Live is that a stone of the target becomes alive by Benson's test, or joins a safe stone.
	Live Goal = "live"
	// Race is that the defender captures one of the Other stones before the target is captured,
	// and leaves the target out of atari.
	Race Goal = "race"
	// Connect is that a stone of the target joins one of them, and Cut that none ever does.
	Connect Goal = "connect"
	Cut     Goal = "cut"
)

// Endless is a number of ko threats that never runs out.
const Endless = -1

// Statement is a goal with all that is assumed in proving it.
type Statement struct {
	Goal Goal `json:"goal"`
	// Other has stones of the defender's for Connect and Cut. For Race it has stones of the attacker's,
	// and it may for Capture and Survive, which the defender then also wins by winning that race.
	Other []baduk.Point `json:"other,omitempty"`
	// Liberties, unless it is 0, is how many also win for a chain of the target.
	Liberties int `json:"liberties,omitempty"`
	// KoMaster may retake a ko at once, Threats times. The defender's threats lapse if the attacker
	// leaves the fight alone, and then the defender does too.
	KoMaster baduk.Color `json:"ko_master,omitempty"`
	Threats  int         `json:"threats,omitempty"`
	// A stone on a point that is safe for its colour is never captured, whether it is there or comes later.
	SafeBlack []baduk.Point `json:"safe_black,omitempty"`
	SafeWhite []baduk.Point `json:"safe_white,omitempty"`
	// Closed are empty points that are no liberties, and on which nobody plays.
	Closed []baduk.Point `json:"closed,omitempty"`
	// Exits are points on which the defender plays only beside a stone that it has in the claim's Points.
	Exits []baduk.Point `json:"exits,omitempty"`
}

// Claim is a statement with its proof.
type Claim struct {
	Statement
	// Points are those of which a lemma may speak. Play is not confined to them.
	Points []baduk.Point `json:"points"`
	// Lemmas ends with the one for the certificate's position.
	Lemmas []Lemma `json:"lemmas"`
}

// Lemma is a set of positions that the claim's winner wins.
type Lemma struct {
	// Zone has a symbol for each of the claim's points: "?" for anything, "." for empty, "x" for black
	// and "o" for white. Stones of the target are in capitals.
	Zone    string      `json:"zone"`
	ToMove  baduk.Color `json:"to_move"`
	Ko      baduk.Point `json:"ko,omitempty"`
	Threats int         `json:"threats,omitempty"` // those that are left
	Waited  bool        `json:"waited,omitempty"`  // the defender's threats lapse if it now passes
	Move    baduk.Point `json:"move,omitempty"`    // the winner's
	// Next has the indexes of lemmas that hold the position after the winner's move, or those after every
	// move of the loser's. Unless the goal is to survive or to cut they are earlier ones, so that play ends.
	// There are none if the goal is reached.
	Next []int `json:"next,omitempty"`
}

// maxBytes is the size of the largest certificate that is read.
const maxBytes = 1 << 30

// Read decodes a certificate, and checks only its format and version.
func Read(r io.Reader) (*Certificate, error) {
	c := new(Certificate)
	err := json.NewDecoder(io.LimitReader(r, maxBytes)).Decode(c)
	switch {
	case c.Format == Format && c.Version != Version:
		return nil, fmt.Errorf("the certificate has version %d, and this Kishi reads version %d", c.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("it is not a certificate of life or death, or it is damaged: %w", err)
	case c.Format != Format:
		return nil, errors.New("it is not a certificate of life or death")
	}
	return c, nil
}
