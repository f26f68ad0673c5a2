package stack

import "github.com/triplescore/triplescore/models"

// A Regression is a Scorer that fits a learner to the scores of single triples.
type Regression func(Shape) models.Learner

// MaxKernelRows bounds the time of the kernel methods, to fit and to predict.
const MaxKernelRows = 3000

// Fit implements Scorer.
func (r Regression) Fit(t Table, shape Shape) (Model, error) {
	model, err := r(shape).Fit(t.scored())
	return regressor{model}, err
}

// Empty implements Scorer.
func (r Regression) Empty(shape Shape) Model { return regressor{r(shape).Empty()} }

// scored returns the rows that have a score, and their scores.
func (t Table) scored() (rows [][]float64, scores []float64) {
	for _, g := range t.Groups {
		for _, j := range g.Scores {
			rows, scores = append(rows, g.Rows[j.Place]), append(scores, j.Number)
		}
	}
	return rows, scores
}

type regressor struct{ model models.Model }

func (r regressor) Parameters() any { return r.model }

func (r regressor) Score(t Table) Estimates {
	scores := make([]float64, len(t.Rows))
	r.model.Predict(scores, t.Rows)
	return t.among(scores)
}
