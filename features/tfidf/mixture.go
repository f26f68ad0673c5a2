package tfidf

import (
	"slices"

	"github.com/triplescore/triplescore/internal/kernel"
)

// Few steps of EM leave the shares a little even, which suits short texts.
const mixtureSteps = 8

// mixtureShares finds by EM the shares π that maximise
//
//	Σ_t weight_t · ln Σ_k π_k · likelihoods[k][t].
//
// The last row must be positive. With no terms, all shares are 0.
func mixtureShares(likelihoods kernel.Matrix, weights []float32) []float32 {
	if len(weights) == 0 {
		return make([]float32, likelihoods.Rows)
	}
	var total float32
	for _, weight := range weights {
		total += weight
	}
	shares := slices.Repeat([]float32{1 / float32(likelihoods.Rows)}, likelihoods.Rows)
	mixture := make([]float32, len(weights))
	for range mixtureSteps {
		clear(mixture)
		for k, share := range shares {
			kernel.Axpy(share, likelihoods.Row(k), mixture)
		}
		for t, weight := range weights {
			mixture[t] = weight / (mixture[t] + tiny*tiny)
		}
		for k := range shares {
			shares[k] *= kernel.Dot(likelihoods.Row(k), mixture) / total
		}
	}
	return shares
}
