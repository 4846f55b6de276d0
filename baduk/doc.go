// Package baduk holds the rules and notation of Go, on boards from 2x2 to 25x25.
//
// Start with [Board], which knows stones, liberties and captures, and [Game],
// which adds turns, [Rules] and the history that ko needs. [Game.Count] scores a
// finished game. Points are written as GTP vertices, such as D4.
//
// Handicap placement and vertices follow the Go Text Protocol, version 2.
package baduk
