package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// randomVector is misaligned, and is followed by a NaN that would spoil an over-read.
func randomVector(random *rand.Rand, n int) []float32 {
	x := make([]float32, n+2)
	for i := range x {
		x[i] = 2*random.Float32() - 1
	}
	x[n+1] = float32(math.NaN())
	return x[1 : n+1]
}

func randomMatrix(random *rand.Rand, rows, cols int) Matrix {
	m := View(make([]float32, rows*Stride(cols)+1)[1:], cols)
	for i := range rows {
		copy(m.Row(i), randomVector(random, cols))
	}
	return m
}

func TestKernelsMatchTheirPortableTwins(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for n := 1; n <= 330; n++ {
			same := func(name string, got, want []float32) {
				t.Helper()
				if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
					t.Fatalf("%s at length %d:\ngot  %v\nwant %v", name, n, got, want)
				}
			}
			x, y := randomVector(random, n), randomVector(random, n)
			m := randomMatrix(random, 7+n%4, n)
			twin, data := slices.Clone(y), slices.Clone(m.Data)
			ids := []uint32{3, 0, 6, 3, 1, 5, 2, 2, 4}[:n%10]
			weights := randomVector(random, len(ids))

			same("Dot", []float32{Dot(x, y)}, []float32{dotPortable(x, y)})

			Axpy(0.3, x, y)
			axpyPortable(0.3, x, twin)
			same("Axpy", y, twin)

			m.WeightedSum(y, ids, weights)
			weightedSumPortable(twin, data, m.Stride, ids, weights)
			same("WeightedSum", y, twin)

			m.AddOuter(ids, weights, x)
			addOuterPortable(x, data, m.Stride, ids, weights)
			same("AddOuter", m.Data, data)

			products, want := randomVector(random, m.Rows), make([]float32, m.Rows)
			m.MulVec(products, x)
			mulVecPortable(want, data, m.Stride, x)
			same("MulVec", products, want)

			rows, ahead := &Group{6, 1, 4, 1, 0, 2}, &Group{1 << 31}
			padded := randomMatrix(random, 1, n).Data
			var dots, wantDots PerRow
			m.Dots(&dots, rows, padded, ahead)
			groupDotsPortable(&wantDots, data, m.Stride, rows, padded)
			same("Dots", dots[:], wantDots[:])

			pull, push := PerRow(randomVector(random, GroupSize)), PerRow(randomVector(random, GroupSize))
			sum := slices.Clone(padded)
			m.Exchange(padded, &pull, rows, &push, padded, ahead)
			exchangePortable(sum, data, m.Stride, rows, slices.Clone(sum), &pull, &push)
			same("Exchange's sum", padded, sum)
			same("Exchange's rows", m.Data, data)

			powers := slices.Clone(x)
			Exp(x)
			expPortable(powers)
			same("Exp", x, powers)

			for _, v := range [][]float32{x, y, products} {
				if beyond := v[:len(v)+1][len(v)]; !math.IsNaN(float64(beyond)) {
					t.Fatalf("a kernel wrote past a vector at length %d", n)
				}
			}
		}
	})
}

func TestSumNeighborsEqualsSummingEachWindow(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for n := 1; n <= 600; n += 7 {
			m, reach, keep := randomMatrix(random, 9, n), 1+n%3, float32(n%2)
			to, from := []uint32{7, 6, 7, 8}[:n%5], []uint32{3, 0, 5, 3, 1, 5, 2, 2, 4, 0}[:n%5+2*reach]
			want := View(slices.Clone(m.Data), n)
			for i, id := range to {
				for j := range n {
					want.Row(int(id))[j] *= keep
					for _, neighbor := range slices.Concat(from[i:i+reach], from[i+reach+1:i+2*reach+1]) {
						want.Row(int(id))[j] += m.Row(int(neighbor))[j]
					}
				}
			}
			m.SumNeighbors(to, keep, from, reach)
			if !slices.EqualFunc(m.Data, want.Data, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
				t.Fatalf("at length %d:\ngot  %v\nwant %v", n, m.Data, want.Data)
			}
		}
	})
}

func TestExpMatchesFloat64(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(3, 4))
		for n := 1; n <= 330; n++ {
			x := make([]float32, n)
			for i := range x {
				x[i] = expFloor + 175.7*random.Float32()
			}
			got := slices.Clone(x)
			Exp(got)
			for i, v := range x {
				if want := math.Exp(float64(v)); !(math.Abs(float64(got[i])/want-1) < 1e-6) {
					t.Fatalf("Exp(%v) = %v, want %v", v, got[i], want)
				}
			}
		}
		infinity := float32(math.Inf(1))
		edges := []float32{-infinity, -1e30, -88, 0, 89, infinity, float32(math.NaN())}
		Exp(edges)
		if !slices.Equal(edges[:6], []float32{0, 0, 0, 1, infinity, infinity}) || !math.IsNaN(float64(edges[6])) {
			t.Errorf("edge cases gave %v", edges)
		}
	})
}

func TestNormalize(t *testing.T) {
	for _, c := range [][2][]float32{
		{{3, -4}, {0.6, -0.8}},
		{{0, 0}, {0, 0}},
		{{1e30, 0}, {1, 0}},
		{{0, 1e-40}, {0, 1}},
	} {
		if Normalize(c[0]); !slices.Equal(c[0], c[1]) {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
}

func TestNewMatrixIsAligned(t *testing.T) {
	for _, rows := range []int{1, 3, 20_000} {
		m := NewMatrix(rows, 100)
		if uintptr(unsafe.Pointer(&m.Data[0]))%lineBytes != 0 || len(m.Data) != rows*112 {
			t.Errorf("%d rows: %d numbers at %p", rows, len(m.Data), m.Data)
		}
	}
}

func TestEmptyInputsDoNothing(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		Axpy(1, nil, nil)
		Exp(nil)
		NewMatrix(0, 3).MulVec(nil, make([]float32, 3))
		NewMatrix(0, 3).WeightedSum(make([]float32, 3), nil, nil)
		NewMatrix(2, 0).AddOuter([]uint32{1}, []float32{1}, nil)
		if got := Dot(nil, nil); got != 0 {
			t.Errorf("Dot of nothing = %v", got)
		}
	})
}

func TestMisusePanics(t *testing.T) {
	m, x, one := NewMatrix(4, 16), make([]float32, 16), []float32{1}
	for name, misuse := range map[string]func(){
		"Row":              func() { m.Row(4) },
		"View":             func() { View(x[:15], 15) },
		"Dot":              func() { Dot(x, one) },
		"Axpy":             func() { Axpy(1, x, one) },
		"MulVec":           func() { m.MulVec(one, x) },
		"WeightedSum id":   func() { m.WeightedSum(x, []uint32{4}, one) },
		"WeightedSum dst":  func() { m.WeightedSum(one, []uint32{0}, one) },
		"AddOuter id":      func() { m.AddOuter([]uint32{math.MaxUint32}, one, x) },
		"AddOuter weights": func() { m.AddOuter([]uint32{0, 1}, one, x) },
		"SumNeighbors":     func() { m.SumNeighbors([]uint32{0}, 1, []uint32{1, 2, 4}, 1) },
		"Dots":             func() { m.Dots(&PerRow{}, &Group{5: 4}, x, &Group{}) },
		"Exchange":         func() { m.Exchange(x, &PerRow{}, &Group{4}, &PerRow{}, x, &Group{}) },
		"Nearest":          func() { Nearest(m, NewMatrix(4, 15), 1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse()
		})
	}
}

func BenchmarkMulVec(b *testing.B) {
	m := NewMatrix(500, 300)
	dst, x := make([]float32, m.Rows), make([]float32, m.Cols)
	b.SetBytes(int64(4 * len(m.Data)))
	for b.Loop() {
		m.MulVec(dst, x)
	}
}

// BenchmarkRandomRows is the rate at which training can update rows, in and out of the cache.
func BenchmarkRandomRows(b *testing.B) {
	for name, rows := range map[string]uint32{"cache": 24, "memory": 400_000} {
		b.Run(name, func(b *testing.B) {
			m, x := NewMatrix(int(rows), 300), NewMatrix(1, 300).Data
			clear(m.Data)
			random := rand.New(rand.NewPCG(1, 2))
			groups := make([]Group, 1<<16)
			for i := range len(groups) * GroupSize {
				groups[i/GroupSize][i%GroupSize] = random.Uint32N(rows)
			}
			var dots PerRow
			b.SetBytes(int64(4 * GroupSize * m.Stride))
			for i := uint16(0); b.Loop(); i++ {
				m.Dots(&dots, &groups[i], x, &groups[i+2])
				m.Exchange(x, &dots, &groups[i], &dots, x, &groups[i+2])
			}
		})
	}
}
