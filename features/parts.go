package features

import (
	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
)

// Parts is the number of cross-fitting parts.
const Parts = 4

// PartOf is the part that a subject is in.
func PartOf(subject string) int { return int(xxh3.HashString(data.Fold(subject)) % Parts) }

// A Tally is a count for each part.
type Tally [Parts]uint32

// Without sums the parts other than those given.
func (t Tally) Without(part, another int) float64 {
	var sum uint32
	for p, count := range t {
		if p != part && p != another {
			sum += count
		}
	}
	return float64(sum)
}

// For is the count that a subject may see.
func (t Tally) For(s *Subject) float64 { return t.Without(s.Part, s.Part) }

// TallyOf returns the tally of a key, and adds one if there is none.
func TallyOf[K comparable](tallies map[K]*Tally, key K) *Tally {
	t := tallies[key]
	if t == nil {
		t = new(Tally)
		tallies[key] = t
	}
	return t
}
