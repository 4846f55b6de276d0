// Package eye lists the shapes of eye spaces, and says which of them live.
//
// It follows Byung-Doo Lee, "Prototypical Eye Shape Classification to Solve
// Life-and-Death Problem in Go" (Journal of Korea Game Society, 2021), which
// classes shapes by a 4-tuple and proposes life or death as a fifth element.
//
// Engines need only [Lookup] in table.go. To see where its answers come from,
// read shape.go and space.go (shapes, and the ways to put them on a board), then
// rules.go (the game played inside one), search.go (its exact solution) and
// verdict.go (what is kept of it). fight.go plays a space out against a person.
//
// # The solid wall
//
// Every result is about this game. The space is empty. The stones round it are
// one defender's chain, the wall, except for islands: defender's stones that the
// space, alone or with the edge, cuts off from the wall, and that can be captured
// like any others. The wall has no other eye, cannot run, and cannot capture the
// stones outside it. It has a number of outside liberties, which the attacker may
// fill at will. Either side may pass, and suicide is illegal.
//
// The wall is dead if the attacker can force its capture, alive if the defender
// can force a position in which no number of moves by the attacker captures it,
// and in seki otherwise. Each position is solved twice, once with each side
// allowed to retake a ko at once, as if it had endless threats; a ko is where the
// two answers differ. No special ruling on bent four in the corner is applied.
package eye
