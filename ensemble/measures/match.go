package measures

import (
	"fmt"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/group"
)

// missingShown is how many missing triples an error names.
const missingShown = 10

// match returns the run's row for each row of the truth. Rows are matched by subject and value,
// in any order and any spelling that is not ambiguous. The run may have more.
func match(truth, run []data.Row, runName string) ([]data.Row, error) {
	run, err := data.Distinct(run, data.Triple.Tidy)
	if err != nil {
		return nil, err
	}
	exact, alike := map[data.Triple]data.Row{}, map[data.Triple][]data.Row{}
	for _, row := range run {
		exact[row.Tidy()] = row
		alike[looseKey(row.Triple)] = append(alike[looseKey(row.Triple)], row)
	}
	matched := make([]data.Row, len(truth))
	var missing []string
	for i, row := range truth {
		if same, ok := exact[row.Tidy()]; ok {
			matched[i] = same
		} else if found, err := data.Distinct(alike[looseKey(row.Triple)], looseKey); err != nil {
			return nil, err
		} else if len(found) > 0 {
			matched[i] = found[0]
		} else {
			missing = append(missing, fmt.Sprintf("\n  %s: %s, %s", row.Position, row.Subject, row.Value))
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%s has no score for %d of the %d judged triples; predict them too:%s",
			runName, len(missing), len(truth), strings.Join(missing[:min(len(missing), missingShown)], ""))
	}
	return matched, nil
}

// looseKey also matches a name whose control characters were spelt out on the way through a pipe.
func looseKey(t data.Triple) data.Triple {
	return data.Triple{Subject: data.Printable(t.Subject), Value: data.Printable(t.Value)}.Fold()
}

// BySubject measures a run that has a score for each row of one relation's truth. The subjects
// are in order of first appearance.
func BySubject(truth []data.Row, run []int, delta int) (subjects []Subject) {
	for _, numbers := range group.Numbers(truth, subjectOf) {
		pairs := make([]Pair, len(numbers))
		for i, number := range numbers {
			pairs[i] = Pair{truth[number].Score, run[number]}
		}
		subjects = append(subjects, Measure(pairs, delta))
	}
	return subjects
}

func subjectOf(row data.Row) string { return row.Subject }
