package knowledge

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/kernel"
)

const (
	// With this many holders, a value leans half on its own model and half on like values.
	holdersForHalf = 8
	likeValues     = 3
	// likeSharpness is how quickly a value's say falls with its cosine.
	likeSharpness = 10
)

// valueCache holds the listed values that have been asked for, and what is derived from them all.
type valueCache struct {
	listed            sync.Map
	classVectors      func() [][]float32
	cumulativeHolders func() []float64
}

// classVectors is empty if no family has a model of each class.
func (r *Relation) classVectors() (directions [][]float32) {
	for i := 0; i < len(r.Classes) && r.Terms != nil; i++ {
		directions = append(directions, r.Reader.ListedValue(r.KB.Values.At(int(r.Classes[i])), r.Classes[i]).Direction)
	}
	return directions
}

// Value returns the value with this tidy name.
func (r *Relation) Value(name string) *features.Value {
	if number, ok := r.KB.Values.Find(name); ok {
		return r.ListedValue(uint32(number))
	}
	return r.blended(r.Reader.UnlistedValue(name))
}

// ListedValue returns the value with this number.
func (r *Relation) ListedValue(number uint32) *features.Value {
	cached, ok := r.values.listed.Load(number)
	if !ok {
		v := r.Reader.ListedValue(r.KB.Values.At(int(number)), number)
		v.Holders = r.Holders[number]
		cached, _ = r.values.listed.LoadOrStore(number, r.blended(v))
	}
	return cached.(*features.Value)
}

// ListedValues is ListedValue for several.
func (r *Relation) ListedValues(numbers []uint32) []*features.Value {
	values := make([]*features.Value, len(numbers))
	for i, number := range numbers {
		values[i] = r.ListedValue(number)
	}
	return values
}

func (r *Relation) blended(v *features.Value) *features.Value {
	var like []features.ClassWeight
	for class, direction := range r.values.classVectors() {
		if cosine := kernel.Dot(v.Direction, direction); cosine > 0 && r.Classes[class] != v.Number {
			like = append(like, features.ClassWeight{Class: uint32(class), Weight: float32(math.Exp(likeSharpness * float64(cosine)))})
		}
	}
	slices.SortStableFunc(like, func(a, b features.ClassWeight) int { return cmp.Compare(b.Weight, a.Weight) })
	for part := range features.Parts {
		v.Blends[part] = r.blend(v, like, part)
	}
	return v
}

func (r *Relation) blend(v *features.Value, like []features.ClassWeight, part int) []features.ClassWeight {
	var weights []features.ClassWeight
	var total, own float32
	for _, s := range like {
		if len(weights) < likeValues && r.Holders[r.Classes[s.Class]].Without(part, part) >= 2*holdersForHalf {
			weights, total = append(weights, s), total+s.Weight
		}
	}
	class, modelled := r.classOf[v.Number]
	if holders := float32(v.Holders.Without(part, part)); modelled && holders > 0 {
		if own = holders / (holders + holdersForHalf); len(weights) == 0 {
			own = 1
		}
	}
	for i := range weights {
		weights[i].Weight *= (1 - own) / total
	}
	if own > 0 {
		weights = append(weights, features.ClassWeight{Class: class, Weight: own})
	}
	return weights
}
