package features

// A Standing is a value's count beside those of the relation's whole value list and
// itself, as the mappings of Booth (2018) need it.
type Standing struct{ Count, Low, High, Total float64 }

// StandingColumns are the private columns that Standing.Put fills.
func StandingColumns(name string) []Column {
	return []Column{{name, Private}, {name + ".low", Private}, {name + ".high", Private}, {name + ".total", Private}}
}

// StandingWidth is the number of StandingColumns.
const StandingWidth = 4

// Field sums up the counts of a list of values; those that counts omits are 0.
func Field(counts []float64, values int) Standing {
	var s Standing
	for i, count := range counts {
		if s.High, s.Total = max(s.High, count), s.Total+count; i == 0 || count < s.Low {
			s.Low = count
		}
	}
	if len(counts) < values {
		s.Low = 0
	}
	return s
}

// Of places one value in the field.
func (s Standing) Of(v *Value, count float64) Standing {
	if s.Count = count; !v.Listed() {
		s.Low, s.High, s.Total = min(s.Low, count), max(s.High, count), s.Total+count
	}
	return s
}

// Put writes the standing into its columns.
func (s Standing) Put(row []float64) {
	row[0], row[1], row[2], row[3] = s.Count, s.Low, s.High, s.Total
}
