package mcts

// Reseed gives the searches to come another seed, and keeps the tree's memory.
func (e *Engine) Reseed(seed uint64) { e.options.Seed = seed }
