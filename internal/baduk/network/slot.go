package network

import "sync/atomic"

// Slot holds the network that some engines use, which may change while they run. An
// empty slot, and a nil one, stand for the built-in network.
type Slot struct{ other atomic.Pointer[Network] }

// NewSlot returns a slot in which a network has been put.
func NewSlot(n *Network) *Slot {
	s := new(Slot)
	s.Put(n)
	return s
}

// Put begins to use a network, or with nil the built-in one. It prepares the network,
// since a large one would take seconds over that on a search's clock.
func (s *Slot) Put(n *Network) {
	if n != nil {
		n.Prepare()
	}
	s.other.Store(n)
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
