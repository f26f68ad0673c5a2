package stack

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/testkit"
	"github.com/triplescore/triplescore/models"
)

// memory repeats the score of a row that it has seen, and otherwise says 0.
type memory map[float64]float64

func (memory) Empty() models.Model { return &memory{} }

func (memory) Fit(x [][]float64, y []float64) (models.Model, error) {
	m := memory{}
	for i, row := range x {
		m[row[0]] = y[i]
	}
	return &m, nil
}

func (m *memory) Predict(dst []float64, x [][]float64) {
	for i, row := range x {
		dst[i] = (*m)[row[0]]
	}
}

func TestTheCombinerLearnsFromOutOfFoldOutput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var groups []*Group
	for i := range 100 {
		g := &Group{Relation: "job", Subject: fmt.Sprint(i)}
		for place := range 2 {
			score := float64(random.IntN(8))
			g.Rows, g.Scores = append(g.Rows, []float64{random.Float64(), score + random.NormFloat64()}), append(g.Scores, Judgment{place, score})
		}
		groups = append(groups, g)
	}
	learner := func(name, input string, l models.Learner) Definition {
		return Definition{Name: name, Learns: FromScores, Inputs: []string{input}, Scorer: Regression(func(Shape) models.Learner { return l })}
	}
	f := Fitter{Schema: features.NewSchema(features.Column{Name: "a.id"}, features.Column{Name: "a.noisy"}), Definitions: []Definition{
		learner("memory", "a.id", memory{}), learner("ridge", "a.noisy", models.Ridge{Lambda: 1}),
		{Name: "both", Learns: FromScores, Members: []string{"memory", "ridge"}, Scorer: Combiner{Shrinkage: 1}},
	}}
	st, fitted, err := f.Fit(groups)
	testkit.Check(t, err)
	if b := st["both"].Models[0].(*Blend); b.Weights[0] != 0 || b.Weights[1] < 0.9 {
		t.Errorf("the weights are %v", b.Weights)
	}
	if e := fitted.Run(groups[0], &Group{Relation: "other"}).Estimates("memory"); e[0][1].Score != groups[0].Scores[1].Number || e[1] != nil {
		t.Errorf("the final model should have seen all of its own relation, and serve no other: %v", e)
	}
	_, err = st.Bind(features.NewSchema(features.Column{Name: "a.id"}))
	testkit.Fails(t, err, `"a.noisy"`)
}

func TestAScorerThatSamplesGetsGroupsFromEndToEnd(t *testing.T) {
	var groups []*Group
	for i := range 100 {
		groups = append(groups, &Group{Relation: "job", Subject: fmt.Sprint(i), Rows: [][]float64{{float64(i)}}, Scores: []Judgment{{0, float64(i % 8)}}})
	}
	st, _, err := Fitter{Schema: features.NewSchema(features.Column{Name: "a.id"}), Definitions: []Definition{{
		Name: "memory", Learns: FromScores, MaxGroups: 4, Inputs: []string{"a.id"}, Scorer: Regression(func(Shape) models.Learner { return memory{} }),
	}}}.Fit(groups)
	testkit.Check(t, err)
	if seen := *st["memory"].Models[0].Parameters().(*memory); !maps.Equal(seen, memory{0: 0, 25: 1, 50: 2, 75: 3}) {
		t.Errorf("it learned %v", seen)
	}
}
