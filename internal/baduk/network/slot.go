package network

import (
	"sync"
	"sync/atomic"
)

// Slot holds the network that some engines use, which may change while they run. An
// empty slot, and a nil one, stand for the built-in network.
//
// A human-imitation network is held beside that one, since it is for guessing people's moves and not for search.
type Slot struct {
	other atomic.Pointer[Network]
	human atomic.Pointer[func() *Network]
}

// NewSlot returns a slot in which a network has been put.
func NewSlot(n *Network) *Slot {
	s := new(Slot)
	s.Put(n)
	return s
}

// Put begins to use a network of either kind, or with nil the built-in one. It prepares one for
// search, since a large one would take seconds over that on a search's clock.
func (s *Slot) Put(n *Network) {
	if n != nil && n.IsHuman() {
		s.PutHuman(func() *Network { return n })
		return
	}
	if n != nil {
		n.Prepare()
	}
	s.other.Store(n)
}

// PutHuman gives the slot a function that loads a human-imitation network, or with nil takes that away. It is
// called once, at the first need, since such networks are large and most commands have no use for one.
func (s *Slot) PutHuman(load func() *Network) {
	if load == nil {
		s.human.Store(nil)
		return
	}
	s.human.Store(new(sync.OnceValue(load)))
}

// HasHuman reports whether the slot was given a human-imitation network, without loading it.
func (s *Slot) HasHuman() bool { return s != nil && s.human.Load() != nil }

// Human returns the human-imitation network, or nil if there is none.
func (s *Slot) Human() *Network {
	if s == nil {
		return nil
	}
	load := s.human.Load()
	if load == nil {
		return nil
	}
	return (*load)()
}

// Other returns the network that replaces the built-in one, or nil.
func (s *Slot) Other() *Network {
	if s == nil {
		return nil
	}
	return s.other.Load()
}

// Network returns the one in use.
func (s *Slot) Network() *Network {
	if n := s.Other(); n != nil {
		return n
	}
	return BuiltIn()
}
