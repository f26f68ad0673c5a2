package vectors

import "math"

const (
	sigmoidLimit = 8
	sigmoidSteps = 64 // table entries for each unit
)

var sigmoidTable = func() (table [2 * sigmoidLimit * sigmoidSteps]float32) {
	for i := range table {
		x := (float64(i)+0.5)/sigmoidSteps - sigmoidLimit
		table[i] = float32(1 / (1 + math.Exp(-x)))
	}
	return table
}()

// sigmoid is σ(x) = 1 / (1 + exp(-x)), to within 0.002.
func sigmoid(x float32) float32 {
	i := int((x + sigmoidLimit) * sigmoidSteps)
	return sigmoidTable[min(max(i, 0), len(sigmoidTable)-1)]
}
