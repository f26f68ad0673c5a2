package features

import (
	"cmp"
	"math"
	"slices"

	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/kernel"
)

// A Value is one value of a relation, listed or not.
type Value struct {
	Name string
	// Number is its number in the knowledge base, if it is Listed.
	Number  uint32
	Words   []string
	Holders Tally
	// Direction is the mean of its words' GloVe vectors, at unit length.
	Direction []float32

	blends  [Parts][]Share
	lexicon *lexicon.Lexicon
}

// A Share is a class's weight in a value's blend.
type Share struct {
	Class  uint32
	Weight float32
}

const (
	unlisted = math.MaxUint32
	// With this many holders, a value leans half on its own model and half on like values.
	holdersForHalf = 8
	likeValues     = 3
	// likeSharpness is how quickly a value's say falls with its cosine.
	likeSharpness = 10
)

// Listed reports whether the knowledge base or the value list has the value.
func (v *Value) Listed() bool { return v.Number != unlisted }

// Blend returns the classes whose models stand for the value, with weights that sum to 1 or
// less: its own, and like values' if it has few holders.
func (v *Value) Blend(s *Subject) []Share { return v.blends[s.Part] }

// Mix blends a score for each class into the value's own.
func (v *Value) Mix(s *Subject, byClass []float32) float64 {
	var sum float32
	for _, share := range v.Blend(s) {
		sum += share.Weight * byClass[share.Class]
	}
	return float64(sum)
}

// Value returns the value with this tidy name.
func (r *Relation) Value(name string) *Value {
	if number, ok := r.KB.Values.Find(name); ok {
		return r.ListedValue(uint32(number))
	}
	v := r.newValue(name, unlisted)
	v.lexicon = lexicon.New(lexicon.Phrases(r.Index, unlisted, name, nil))
	return v
}

// ListedValue returns the value with this number.
func (r *Relation) ListedValue(number uint32) *Value {
	v, ok := r.values.Load(number)
	if !ok {
		v, _ = r.values.LoadOrStore(number, r.newValue(r.KB.Values.At(int(number)), number))
	}
	return v.(*Value)
}

// ListedValues is ListedValue for several.
func (r *Relation) ListedValues(numbers []uint32) []*Value {
	values := make([]*Value, len(numbers))
	for i, number := range numbers {
		values[i] = r.ListedValue(number)
	}
	return values
}

func (r *Relation) newValue(name string, number uint32) *Value {
	v := &Value{Name: name, Number: number, Words: ContentWords(name)}
	v.Direction = r.Words.Direction(v.Words)
	if v.Listed() {
		v.Holders = r.Holders[number]
	}
	var like []Share
	for class, direction := range r.classVectors() {
		if cosine := kernel.Dot(v.Direction, direction); cosine > 0 && r.Classes[class] != number {
			like = append(like, Share{uint32(class), float32(math.Exp(likeSharpness * float64(cosine)))})
		}
	}
	slices.SortStableFunc(like, func(a, b Share) int { return cmp.Compare(b.Weight, a.Weight) })
	for part := range Parts {
		v.blends[part] = r.blend(v, like, part)
	}
	return v
}

func (r *Relation) blend(v *Value, like []Share, part int) []Share {
	var shares []Share
	var total, own float32
	for _, s := range like {
		if len(shares) < likeValues && r.Holders[r.Classes[s.Class]].Without(part, part) >= 2*holdersForHalf {
			shares, total = append(shares, s), total+s.Weight
		}
	}
	class, modelled := r.classOf[v.Number]
	if holders := float32(v.Holders.Without(part, part)); modelled && holders > 0 {
		if own = holders / (holders + holdersForHalf); len(shares) == 0 {
			own = 1
		}
	}
	for i := range shares {
		shares[i].Weight *= (1 - own) / total
	}
	if own > 0 {
		shares = append(shares, Share{class, own})
	}
	return shares
}
