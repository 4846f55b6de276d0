package selfplay

import "github.com/kishi/kishi/baduk"

// scenario is a kind of position to learn from. A table keeps to one, and plays episode after episode of it.
type scenario struct {
	name   string
	tables int // how many it has in the scenarioCycle
	// open returns how an episode begins: a setup, and the moves already played from it.
	open func(*table) (baduk.Setup, []baduk.Move)
	// maxMoves bounds the moves of an episode, whose length is then drawn. Zero is a whole game.
	maxMoves int
	// labelRate is the chance that a position is labelled. The last of a short episode always is.
	labelRate float64
	// blunderRate is the chance of a move at blunderTemperature, as beginners and searches both try.
	blunderRate float64
	// weakMoveRate is the chance of a move that the network had no say in. See [table.weakMove].
	weakMoveRate float64
	// extraTemperature is added to both sides' temperatures.
	extraTemperature float64
}

var scenarios = []scenario{
	{
		name:         "branch",
		tables:       7,
		open:         (*table).openRecorded,
		maxMoves:     9,
		blunderRate:  0.07,
		weakMoveRate: 0.01,
	},
	{
		name:         "game",
		tables:       7,
		open:         (*table).openGame,
		labelRate:    1.0 / 6,
		blunderRate:  0.02,
		weakMoveRate: 0.002,
	},
	{
		name:             "amateur",
		tables:           3,
		open:             (*table).openGame,
		labelRate:        1.0 / 6,
		blunderRate:      0.1,
		weakMoveRate:     0.1,
		extraTemperature: 0.3,
	},
	{
		name:         "handicap",
		tables:       1,
		open:         (*table).openHighHandicap,
		labelRate:    1.0 / 6,
		blunderRate:  0.04,
		weakMoveRate: 0.02,
	},
	{
		name:         "ending",
		tables:       1,
		open:         (*table).openEnding,
		labelRate:    1.0 / 6,
		blunderRate:  0.04,
		weakMoveRate: 0.04,
	},
	{
		name:         "ladder",
		tables:       1,
		open:         (*table).openLadder,
		maxMoves:     6,
		blunderRate:  0.05,
		weakMoveRate: 0.02,
	},
	{
		name:         "race",
		tables:       1,
		open:         (*table).openRace,
		maxMoves:     12,
		labelRate:    0.1,
		blunderRate:  0.05,
		weakMoveRate: 0.02,
	},
	{
		name:         "seki",
		tables:       1,
		open:         (*table).openSeki,
		maxMoves:     12,
		labelRate:    0.1,
		blunderRate:  0.05,
		weakMoveRate: 0.02,
	},
	{
		name:         "enclosed",
		tables:       1,
		open:         (*table).openEnclosed,
		maxMoves:     12,
		labelRate:    0.1,
		blunderRate:  0.05,
		weakMoveRate: 0.02,
	},
}

// scenarioCycle has the scenario of each table, and repeats. It has one of each first, so that a
// few tables play them all.
var scenarioCycle = interleaveScenarios()

func interleaveScenarios() (kinds []int) {
	for round := 0; ; round++ {
		before := len(kinds)
		for kind, s := range scenarios {
			if round < s.tables {
				kinds = append(kinds, kind)
			}
		}
		if len(kinds) == before {
			return kinds
		}
	}
}
