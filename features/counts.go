package features

// A RelativeCount is a value's count beside those of the relation's whole value list and
// itself, as the mappings of Booth (2018) need it.
type RelativeCount struct{ Count, Low, High, Total float64 }

// CountColumns are the private columns that RelativeCount.Put fills.
func CountColumns(name string) []Column {
	return []Column{{name, Private}, {name + ".low", Private}, {name + ".high", Private}, {name + ".total", Private}}
}

// CountWidth is the number of CountColumns.
const CountWidth = 4

// SumUp sums up the counts of a list of values; those that counts omits are 0.
func SumUp(counts []float64, values int) RelativeCount {
	var c RelativeCount
	for i, count := range counts {
		if c.High, c.Total = max(c.High, count), c.Total+count; i == 0 || count < c.Low {
			c.Low = count
		}
	}
	if len(counts) < values {
		c.Low = 0
	}
	return c
}

// Of places one value among them.
func (c RelativeCount) Of(v *Value, count float64) RelativeCount {
	if c.Count = count; !v.Listed() {
		c.Low, c.High, c.Total = min(c.Low, count), max(c.High, count), c.Total+count
	}
	return c
}

// Put writes the count into its columns.
func (c RelativeCount) Put(row []float64) {
	row[0], row[1], row[2], row[3] = c.Count, c.Low, c.High, c.Total
}
