package kernel

// Products sets dst[q][c] to the dot product of query q and candidate c. It reads the candidates
// once for many queries, and a query's result does not depend on the others.
func Products(dst, queries, candidates Matrix) {
	require(queries.Cols == candidates.Cols && dst.Rows >= queries.Rows && dst.Cols == candidates.Rows, "the shapes do not fit")
	candidates.checkRows(nil)
	var scores tile
	for q := 0; q < queries.Rows; q += panelWidth {
		p := newPanel(queries, q, 0)
		for first := 0; first < candidates.Rows; first += GroupSize {
			rows := groupFrom(first, candidates.Rows)
			scoreTile(&scores, candidates.Data, candidates.Stride, &rows, p)
			for i := range min(GroupSize, candidates.Rows-first) {
				column := dst.Data[q*dst.Stride+first+i:]
				for j, score := range scores[i][:p.queries] {
					column[j*dst.Stride] = score
				}
			}
		}
	}
}

// groupFrom repeats the last row where too few are left before end.
func groupFrom(first, end int) (rows Group) {
	for i := range rows {
		rows[i] = uint32(min(first+i, end-1))
	}
	return rows
}
