package measures

import (
	"fmt"
	"strings"

	"github.com/triplescore/triplescore/data"
)

// missingShown is how many missing triples an error names.
const missingShown = 10

// match returns the run's score for each row of the truth. Rows are matched by subject and value,
// in any order and any spelling that is not ambiguous. The run may have more.
func match(truth, run []data.Row, runName string) ([]int, error) {
	run, err := data.Distinct(run, data.Triple.Tidy)
	if err != nil {
		return nil, err
	}
	exact, alike := map[data.Triple]int{}, map[data.Triple][]data.Row{}
	for _, row := range run {
		exact[row.Tidy()] = row.Score
		alike[looseKey(row.Triple)] = append(alike[looseKey(row.Triple)], row)
	}
	scores := make([]int, len(truth))
	var missing []string
	for i, row := range truth {
		if score, ok := exact[row.Tidy()]; ok {
			scores[i] = score
		} else if found, err := data.Distinct(alike[looseKey(row.Triple)], looseKey); err != nil {
			return nil, err
		} else if len(found) > 0 {
			scores[i] = found[0].Score
		} else {
			missing = append(missing, fmt.Sprintf("\n  %s: %s, %s", row.Position, row.Subject, row.Value))
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%s has no score for %d of the %d judged triples; predict them too:%s",
			runName, len(missing), len(truth), strings.Join(missing[:min(len(missing), missingShown)], ""))
	}
	return scores, nil
}

// looseKey also matches a name whose control characters were spelt out on the way through a pipe.
func looseKey(t data.Triple) data.Triple {
	return data.Triple{Subject: data.Printable(t.Subject), Value: data.Printable(t.Value)}.Fold()
}

// BySubject measures a run that has a score for each row of one relation's truth. The subjects
// are in order of first appearance.
func BySubject(truth []data.Row, run []int, delta int) []Subject {
	var groups [][]Pair
	numbers := map[string]int{}
	for i, row := range truth {
		number, ok := numbers[row.Subject]
		if !ok {
			number, groups = len(groups), append(groups, nil)
			numbers[row.Subject] = number
		}
		groups[number] = append(groups[number], Pair{row.Score, run[i]})
	}
	subjects := make([]Subject, len(groups))
	for i, pairs := range groups {
		subjects[i] = Measure(pairs, delta)
	}
	return subjects
}
