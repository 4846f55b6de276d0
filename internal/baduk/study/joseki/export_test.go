package joseki

// The tests that play games are in package joseki_test, since package gogame depends on this one.

const MinGamesWithYears = minGamesWithYears

var (
	Embedded      = embedded
	Format        = format
	DecodeNumbers = decodeNumbers
	PatternOf     = Question.pattern
)
