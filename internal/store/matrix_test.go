package store_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestMatricesOfBothKindsReadAlike(t *testing.T) {
	random, want := rand.New(rand.NewPCG(1, 2)), kernel.NewMatrix(30, 21)
	for i := want.Cols; i < want.Rows*want.Cols; i++ { // the first row stays zero
		want.Row(i / want.Cols)[i%want.Cols] = 2*random.Float32() - 1
	}
	folder, err := store.Lock(t.TempDir())
	testkit.Check(t, err)
	defer folder.Close()
	stage, err := folder.Build(store.Spec{Name: "s"}, func(w *store.Writer) error {
		store.PutMatrix(w, "exact", want)
		store.PutCompactMatrix(w, "compact", want)
		return nil
	})
	testkit.Check(t, err)
	for name, tolerance := range map[string]float64{"exact": 1e-6, "compact": 0.012} {
		near := func(what string, got, want []float32) {
			for i := range max(len(got), len(want)) {
				if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
					t.Fatalf("%s %s:\ngot  %v\nwant %v", name, what, got, want)
				}
			}
		}
		m := store.GetMatrix(stage, name)
		near("Head", m.Head(99).Data, want.Data)
		rows, weights := []uint32{29, 0, 3, 3, 8, 1, 2, 4, 5, 6}, []float32{0.1, 1, -0.2, 0.1, 0, 0.1, 0.1, 0.1, 0.1, 0.2}
		sum, wantSum := make([]float32, m.Cols), make([]float32, want.Cols)
		m.WeightedSum(sum, rows, weights)
		want.WeightedSum(wantSum, rows, weights)
		near("WeightedSum", sum, wantSum)
		column := make([]float32, len(rows))
		m.AddColumn(column, rows, 20, -1)
		for k, row := range rows {
			near("Row", m.Row(int(row)), want.Row(int(row)))
			near("AddColumn", []float32{-column[k]}, want.Row(int(row))[20:])
		}
	}
}
