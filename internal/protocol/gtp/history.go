package gtp

import "github.com/kishi/kishi/internal/game"

// segment is a part of a game that ended with an illegal move. A state has no history
// before such a move, so the session keeps the segments for undo and printsgf.
type segment struct {
	game.State // before that move
	forced     game.Move
}

// history lists the moves since the board was last set up, those that broke a rule included.
func (s *session) history() (moves []game.Move) {
	for _, segment := range s.segments {
		moves = append(moves, segment.Moves()...)
		moves = append(moves, segment.forced)
	}
	return append(moves, s.state.Moves()...)
}

// startFrom makes a state the game in progress, with nothing before it.
func (s *session) startFrom(state game.State) {
	s.state = state
	s.segments = nil
}

// firstSegment returns the part of the game that has its first move.
func (s *session) firstSegment() game.State {
	if len(s.segments) > 0 {
		return s.segments[0].State
	}
	return s.state
}

// replayFrom plays the game again from another setup. Moves that its rules forbid are carried out.
func (s *session) replayFrom(setup game.Setup) (state game.State, segments []segment, err error) {
	state, err = s.Game.Start(setup)
	if err != nil {
		return nil, nil, err
	}
	for _, move := range s.history() {
		_ = game.GiveTurn(state, move.Side) // it was allowed before
		if err := state.Play(move.Text); err != nil {
			forcer, ok := state.(game.MoveForcer)
			if !ok {
				return nil, nil, err
			}
			segments = append(segments, segment{State: state, forced: move})
			state = forcer.Force(move.Text)
		}
	}
	return state, segments, game.GiveTurn(state, s.state.ToMove())
}

// changeSetting alters a setting for the game in progress and those to come.
func (s *session) changeSetting(key, value string) error {
	state, segments, err := s.replayFrom(s.firstSegment().Setup().With(key, value))
	if err != nil {
		return err
	}
	s.state, s.segments = state, segments
	s.Setup = s.Setup.With(key, value)
	return nil
}
