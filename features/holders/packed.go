package holders

import (
	"math"
	"slices"
)

// A packed vector holds its numbers as multiples of one step.
type packed[T int8 | int16] struct {
	Steps [dimension]T
	Step  float32
}

// pack makes the largest number so many steps.
func pack[T int8 | int16](vector []float32, steps T) (p packed[T]) {
	p.Step = max(slices.Max(vector), -slices.Min(vector)) / float32(steps)
	for i := 0; i < dimension && p.Step > 0; i++ {
		p.Steps[i] = T(math.Round(float64(vector[i] / p.Step)))
	}
	return p
}

func (p *packed[T]) unpack(dst []float32) {
	for i, steps := range p.Steps {
		dst[i] = p.Step * float32(steps)
	}
}

// dot is 0 for a nil vector.
func (p *packed[T]) dot(vector []float32) (sum float32) {
	for i, x := range vector {
		sum += x * float32(p.Steps[i])
	}
	return sum * p.Step
}
