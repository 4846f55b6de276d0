package job

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is the most parts that a job may be cut into.
const MaxShards = 100_000

// Shard is part Index, from 1, of a job cut into Count parts, which take the
// units in turn. The zero value is the whole job. It can be the type of a flag.
type Shard struct{ Index, Count int }

// UnmarshalText reads "I/N".
func (s *Shard) UnmarshalText(text []byte) error {
	i, n, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.Atoi(i)
	count, countErr := strconv.Atoi(n)
	if indexErr != nil || countErr != nil || index < 1 || index > count || count > MaxShards {
		return fmt.Errorf("%.40q is not a shard: write I/N, with I from 1 to N and N at most %d", text, MaxShards)
	}
	*s = Shard{index, count}
	return nil
}

// String returns "I/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.first()+1, s.step()) }

// Whole reports whether the shard is all of the job.
func (s Shard) Whole() bool { return s.Count <= 1 }

// Has reports whether a unit is the shard's.
func (s Shard) Has(unit int) bool { return unit%s.step() == s.first() }

// Size returns the shard's share of a job of so many units.
func (s Shard) Size(units int) int { return (units - s.first() + s.step() - 1) / s.step() }

func (s Shard) first() int { return max(s.Index-1, 0) }
func (s Shard) step() int  { return max(s.Count, 1) }

// overlaps reports whether some unit belongs to both shards.
func (s Shard) overlaps(other Shard) bool {
	// Euclid's algorithm gives the greatest common divisor of the two steps.
	divisor, rest := s.step(), other.step()
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return s.first()%divisor == other.first()%divisor
}
