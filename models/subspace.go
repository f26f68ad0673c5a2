package models

import (
	"math/rand/v2"

	"github.com/triplescore/triplescore/internal/kernel"
)

// subspaceIterations are too few to converge, and rank as well as many do.
const subspaceIterations = 3

// Subspace returns a projection on a space close to that of the first principal components. Unlike PCA,
// it changes little when the rows do: it cuts between no two components of like variance, and each
// column starts from its own key, whatever its number. Directions beyond the rows' rank are arbitrary or zero.
func Subspace(rows []Sparse, keys []uint64, dimension int) Projection {
	data, basis := centerSparse(rows, len(keys)), kernel.NewMatrix(dimension, len(keys))
	var source rand.PCG
	random := rand.New(&source)
	for j, key := range keys {
		source.Seed(key, 0)
		for k := range dimension {
			basis.Data[k*basis.Stride+j] = random.Float32() - 0.5
		}
	}
	for i := 0; i < subspaceIterations && len(keys) > 0; i++ {
		basis = data.scatter(basis)
		orthonormalize(basis)
	}
	return data.projection(basis)
}
