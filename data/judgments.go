package data

// Distinct drops the rows that repeat a triple with the same score, and refuses a triple
// that has two scores. Names are the same if key makes them so.
func Distinct(rows []Row, key func(Triple) Triple) ([]Row, error) {
	first := make(map[Triple]Row, len(rows))
	distinct := make([]Row, 0, len(rows))
	for _, row := range rows {
		triple := key(row.Triple)
		if earlier, ok := first[triple]; !ok {
			first[triple], distinct = row, append(distinct, row)
		} else if earlier.Score != row.Score {
			return nil, row.Errorf("%s, %s has the score %d here and %d at %s; keep one of them",
				row.Subject, row.Value, row.Score, earlier.Score, earlier.Position)
		} else if earlier.Votes != row.Votes {
			return nil, row.Errorf("%s, %s has %v votes here and %v at %s; keep one row, or add them up",
				row.Subject, row.Value, row.Votes, earlier.Votes, earlier.Position)
		}
	}
	return distinct, nil
}

// Tidy is the triple with tidy names.
func (t Triple) Tidy() Triple { return Triple{Tidy(t.Subject), Tidy(t.Value)} }

// Fold is the triple with folded names.
func (t Triple) Fold() Triple { return Triple{Fold(t.Subject), Fold(t.Value)} }
