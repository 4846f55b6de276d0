package game

// MoveStyle is a way of writing moves for people.
type MoveStyle string

// The styles. A game whose moves are only points has the same text in all of them.
const (
	Plain    MoveStyle = "usi"      // as moves cross the seam: 3e2d
	Japanese MoveStyle = "japanese" // ２四銀
	Western  MoveStyle = "western"  // S-2d
)

// MoveName is a move in each style but [Plain].
type MoveName map[MoveStyle]string

// MoveNames has the names of some moves of one position, by their plain text.
type MoveNames map[string]MoveName

// MoveNamer is a [State] whose players do not write moves as its engines do.
type MoveNamer interface {
	// NameMove names a move from this state. It returns nil if the text is no move of any piece.
	NameMove(move string) MoveName
}

// NameMoves names moves that could each be played in s. It returns nil unless s is a [MoveNamer].
func NameMoves(s State, moves ...string) MoveNames {
	namer, ok := s.(MoveNamer)
	if !ok {
		return nil
	}
	names := MoveNames{}
	for _, move := range moves {
		name := namer.NameMove(move)
		if name != nil {
			names[move] = name
		}
	}
	return names
}

// NameLine writes moves that are played in turn from s, which it leaves as it is.
// Those that follow an illegal move stay plain.
func NameLine(s State, moves []string, style MoveStyle) []string {
	line := append([]string{}, moves...)
	_, named := s.(MoveNamer)
	if !named {
		return line
	}
	s = s.Clone()
	for i, move := range moves {
		name := NameMoves(s, move)[move][style]
		if name != "" {
			line[i] = name
		}
		if s.Play(move) != nil {
			break
		}
	}
	return line
}
