package models

import (
	"gonum.org/v1/gonum/mat"

	"github.com/triplescore/triplescore/internal/kernel"
)

// A Projection maps sparse rows to their principal components.
type Projection struct {
	Components kernel.Matrix // columns × components, by falling variance
	Offset     []float32     // the mean row times Components
}

// Project sets dst to (row - mean) · Components.
func (p Projection) Project(dst []float32, row Sparse) {
	clear(dst)
	p.Components.WeightedSum(dst, row.Columns, row.Values)
	kernel.Axpy(-1, p.Offset, dst)
}

const (
	pcaIterations   = 8
	pcaOversampling = 12 // spare directions speed up the convergence of the last components
	// pcaNoise is the share of the rows' squared length that float32 rounding can explain.
	pcaNoise = 1e-6
)

// PCA finds the directions in which the centred rows vary most, by randomised subspace
// iteration (Halko, Martinsson and Tropp, "Finding structure with randomness", 2011,
// algorithms 4.4 and 5.3). Components beyond the rank of the centred rows are zero.
func PCA(rows []Sparse, columns, components int, seed uint64) Projection {
	data := centerSparse(rows, columns)
	axes := kernel.NewMatrix(components, columns)
	width := min(components+pcaOversampling, columns, len(rows))
	if width == 0 {
		return data.projection(axes)
	}

	basis, random := kernel.NewMatrix(width, columns), newRandom(seed)
	for k := range width {
		for j := range columns {
			basis.Row(k)[j] = float32(random.NormFloat64())
		}
	}
	for range pcaIterations {
		basis = data.scatter(basis)
		orthonormalize(basis)
	}

	variances, rotation := diagonalize(basis, data.scatter(basis))
	for c := range min(components, len(variances)) {
		k := width - 1 - c
		if variances[k] <= pcaNoise*data.squares {
			break
		}
		for i := range width {
			kernel.Axpy(float32(rotation.At(i, k)), basis.Row(i), axes.Row(c))
		}
	}
	return data.projection(axes)
}

// centeredRows stands for the dense matrix X = rows - mean, which is never formed.
type centeredRows struct {
	rows    []Sparse
	mean    Sparse
	squares float64 // of all values, before centring
}

func centerSparse(rows []Sparse, columns int) centeredRows {
	data := centeredRows{rows: rows, mean: Sparse{indices(columns), make([]float32, columns)}}
	sums := make([]float64, columns)
	for _, row := range rows {
		for k, j := range row.Columns {
			v := float64(row.Values[k])
			sums[j] += v
			data.squares += v * v
		}
	}
	for j, sum := range sums {
		data.mean.Values[j] = float32(sum / float64(max(len(rows), 1)))
	}
	return data
}

// projection returns the projection on the rows of axes.
func (c centeredRows) projection(axes kernel.Matrix) Projection {
	p := Projection{Components: transpose(axes), Offset: make([]float32, axes.Rows)}
	p.Components.WeightedSum(p.Offset, c.mean.Columns, c.mean.Values)
	return p
}

// scatter returns basis · XᵀX.
func (c centeredRows) scatter(basis kernel.Matrix) kernel.Matrix {
	p, product := c.projection(basis), kernel.NewMatrix(basis.Cols, basis.Rows)
	projected, negatedSum := make([]float32, basis.Rows), make([]float32, basis.Rows)
	for _, row := range c.rows {
		p.Project(projected, row)
		product.AddOuter(row.Columns, row.Values, projected)
		kernel.Axpy(-1, projected, negatedSum)
	}
	product.AddOuter(c.mean.Columns, c.mean.Values, negatedSum)
	return transpose(product)
}

// orthonormalize is Gram-Schmidt on the rows of m; a row that depends on earlier ones
// may become zero. Two passes suffice (Parlett, "The Symmetric Eigenvalue Problem", 6.9).
func orthonormalize(m kernel.Matrix) {
	for i := range m.Rows {
		row := m.Row(i)
		for range 2 {
			kernel.Normalize(row)
			for k := range i {
				kernel.Axpy(-kernel.Dot(row, m.Row(k)), m.Row(k), row)
			}
		}
		if kernel.Dot(row, row) < 0.5 {
			clear(row)
		}
		kernel.Normalize(row)
	}
}

// diagonalize returns the rising eigenvalues and the eigenvectors of the symmetric
// matrix basis · imageᵀ, or none if it has no such decomposition.
func diagonalize(basis, image kernel.Matrix) (values []float64, vectors *mat.Dense) {
	small := mat.NewSymDense(basis.Rows, nil)
	for i := range basis.Rows {
		for k := range i + 1 {
			small.SetSym(i, k, float64(kernel.Dot(basis.Row(i), image.Row(k))))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(small, true) {
		return nil, nil
	}
	vectors = new(mat.Dense)
	eigen.VectorsTo(vectors)
	return eigen.Values(nil), vectors
}

func transpose(m kernel.Matrix) kernel.Matrix {
	t := kernel.NewMatrix(m.Cols, m.Rows)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			t.Data[j*t.Stride+i] = v
		}
	}
	return t
}
