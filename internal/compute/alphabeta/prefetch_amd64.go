package alphabeta

//go:noescape
func prefetch(b *bucket)
