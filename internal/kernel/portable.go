package kernel

import "math"

// expFloor is about the logarithm of the smallest normal float32.
const expFloor = -87

func dotPortable(a, b []float32) float32 {
	var s0, s1, s2, s3 float32 // four chains hide the latency of addition
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
	}
	for i, v := range a {
		s0 += v * b[i]
	}
	return (s0 + s1) + (s2 + s3)
}

func axpyPortable(alpha float32, x, y []float32) {
	y = y[:len(x)]
	for i, v := range x {
		y[i] += alpha * v
	}
}

func expPortable(x []float32) {
	for i, v := range x {
		if v < expFloor {
			x[i] = 0
		} else {
			x[i] = float32(math.Exp(float64(v)))
		}
	}
}

// The next four go a row at a time, with the best dot and axpy that the processor has.

func mulVecPortable(dst, data []float32, stride int, x []float32) {
	for i := range dst {
		dst[i] = dot(x, data[i*stride:][:len(x)])
	}
}

func weightedSumPortable(dst, data []float32, stride int, ids []uint32, weights []float32) {
	for k, id := range ids {
		axpy(weights[k], data[int(id)*stride:][:len(dst)], dst)
	}
}

func addOuterPortable(x, data []float32, stride int, ids []uint32, weights []float32) {
	for k, id := range ids {
		axpy(weights[k], x, data[int(id)*stride:][:len(x)])
	}
}

func sumNeighborsPortable(data []float32, stride int, to []uint32, keep float32, from []uint32, reach int) {
	var buffer [512]float32
	for at := 0; at < stride; at += len(buffer) {
		sum := buffer[:min(len(buffer), stride-at)]
		part := func(id uint32) []float32 { return data[int(id)*stride+at:][:len(sum)] }
		clear(sum)
		for _, id := range from[:2*reach] {
			axpy(1, part(id), sum)
		}
		for i, id := range to {
			axpy(1, part(from[i+2*reach]), sum)
			if keep != 1 {
				axpy(keep-1, part(id), part(id))
			}
			axpy(1, sum, part(id))
			axpy(-1, part(from[i+reach]), part(id))
			axpy(-1, part(from[i]), sum)
		}
	}
}

func groupDotsPortable(dots *PerRow, data []float32, stride int, rows *Group, x []float32) {
	for k, id := range rows {
		dots[k] = dotPortable(x, data[int(id)*stride:])
	}
}

func exchangePortable(sum, data []float32, stride int, rows *Group, x []float32, pull, push *PerRow) {
	row := func(k int) []float32 { return data[int(rows[k])*stride:][:len(x)] }
	r0, r1, r2, r3, r4, r5 := row(0), row(1), row(2), row(3), row(4), row(5)
	sum = sum[:len(x)]
	for i, v := range x {
		trade := func(cell *float32, k int) float32 {
			old := *cell
			*cell += push[k] * v
			return pull[k] * old
		}
		sum[i] += trade(&r0[i], 0) + trade(&r1[i], 1) + trade(&r2[i], 2) +
			trade(&r3[i], 3) + trade(&r4[i], 4) + trade(&r5[i], 5)
	}
}

// scoreTilePortable fills t with the dot products of the rows and the panel's
// queries, and returns its hits.
func scoreTilePortable(t *tile, data []float32, stride int, rows *Group, p *panel) uint32 {
	row := func(k int) []float32 { return data[int(rows[k])*stride:][:len(p.columns)] }
	r0, r1, r2, r3, r4, r5 := row(0), row(1), row(2), row(3), row(4), row(5)
	for q := range p.queries {
		var s0, s1, s2, s3, s4, s5 float32
		for i := range p.columns {
			v := p.columns[i][q]
			s0, s1, s2 = s0+v*r0[i], s1+v*r1[i], s2+v*r2[i]
			s3, s4, s5 = s3+v*r3[i], s4+v*r4[i], s5+v*r5[i]
		}
		t[0][q], t[1][q], t[2][q], t[3][q], t[4][q], t[5][q] = s0, s1, s2, s3, s4, s5
	}
	return t.hits(p)
}

// hits has bit q set if one of query q's dot products exceeds its floor.
func (t *tile) hits(p *panel) (hits uint32) {
	for q := range p.queries {
		if max(t[0][q], t[1][q], t[2][q], t[3][q], t[4][q], t[5][q]) > p.floors[q] {
			hits |= 1 << q
		}
	}
	return hits
}
