// Extend adds a feature family and a learner through the public API, trains on a data folder,
// and prints what the new learner says about a subject.
//
//	go run ./examples/extend DATA MODEL RELATION SUBJECT
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/models"
)

// letters has one signal, "letters.count": the length of a value's name.
var letters = features.Family{Name: "letters", Extractor: features.Extractor{
	Columns: []features.Column{{Name: "count", Flags: features.Ranked}},
	Prepare: func(*features.Subject) features.Fill {
		return features.EachValue(func(v *features.Value, row []float64) { row[0] = float64(len(v.Name)) })
	},
}}

// nearest gives a row the score of the nearest judged row. It is its own model, and is stored by its exported fields.
type nearest struct {
	Rows   [][]float64
	Scores []float64
}

func (*nearest) Empty() models.Model { return &nearest{} }

func (*nearest) Fit(x [][]float64, y []float64) (models.Model, error) { return &nearest{x, y}, nil }

func (n *nearest) Predict(dst []float64, x [][]float64) {
	distances := make([]float64, len(n.Rows))
	for i, row := range x {
		for j, judged := range n.Rows {
			distances[j] = floats.Distance(row, judged, 2)
		}
		dst[i] = n.Scores[floats.MinIdx(distances)]
	}
}

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: extend DATA MODEL RELATION SUBJECT")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func run(dataDir, modelDir, relation, subject string) error {
	if err := cmp.Or(ensemble.RegisterFamily(letters), ensemble.RegisterLearner("nearest", &nearest{})); err != nil {
		return err
	}
	settings := ensemble.Defaults()
	settings.Data, settings.Model, settings.With = dataDir, modelDir, []string{letters.Name}
	if _, err := ensemble.Train(settings, pipeline.Observer{}, nil); err != nil {
		return err
	}
	model, err := ensemble.Load(modelDir)
	if err != nil {
		return err
	}
	defer model.Close()
	values, err := model.RankValues(relation, subject, ensemble.Options{Scorer: "nearest"})
	for _, p := range values {
		fmt.Printf("%s\t%s\t%d\n", p.Subject, p.Value, p.Score)
	}
	return err
}
