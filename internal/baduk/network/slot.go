package network

import "sync/atomic"

// Slot holds the network that some engines use, or none. It may change while they run.
type Slot struct{ atomic.Pointer[Network] }

// NewSlot returns a slot that holds a network, which may be nil.
func NewSlot(n *Network) *Slot {
	s := new(Slot)
	s.Store(n)
	return s
}
