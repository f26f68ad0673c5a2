// Package classifier learns from the knowledge base what the holders of each value look
// like, in several views of a subject. Each is a softmax regression whose target is spread
// over the subject's values. Values compete for one unit of probability, so a subject's
// fame lifts none of them.
package classifier

import (
	"fmt"
	"math"
	"slices"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/kernel"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// A view turns a subject into a sparse row of unit length, or an empty one.
type view struct {
	width int
	row   func(s *features.Subject) models.Sparse
	// label names a column, if that tells a reader anything.
	label func(column uint32) string
}

const (
	epochs = 3
	// minSteps gives a small knowledge base more epochs.
	minSteps, maxEpochs = 20000, 30
	// maxLift is where more evidence against a value stops counting.
	maxLift  = 5
	maxClues = 8
)

func family(name string, flags features.Flags, reads knowledge.Inputs, newView func(r *knowledge.Relation) view) knowledge.Family {
	stage := &knowledge.Stage{Name: name, Version: 1, Reads: reads, Fit: func(r *knowledge.Relation, w *store.Writer) error {
		return newView(r).fit(r, name, w)
	}}
	columns := []features.Column{
		{Name: "lift", Flags: features.Ranked | flags}, // ln P(value | view) − ln P(value)
		{Name: "root", Flags: features.Ranked | flags}, // the square root of P(value | view)
	}
	load := func(r *knowledge.Relation) features.Extractor {
		c, stored := &classifier{view: newView(r)}, r.Stage(stage)
		for part := range c.weights {
			c.weights[part] = store.GetMatrix(stored, fmt.Sprint("weights", part))
			if biases := fmt.Sprint("biases", part); stored.Has(biases) {
				c.biases[part] = store.Get[float32](stored, biases).All()
			} else {
				c.biases[part] = c.weights[part].Row(c.width) // format 1
			}
			c.priors[part] = store.Get[float32](stored, fmt.Sprint("priors", part)).All()
		}
		return features.Extractor{Columns: columns, Prepare: c.prepare, Clues: c.clues}
	}
	return knowledge.Family{Name: name, Reads: knowledge.Vectors | knowledge.Profiles, Stages: []*knowledge.Stage{stage}, Load: load}
}

type classifier struct {
	view
	weights        [features.Parts]store.Matrix
	biases, priors [features.Parts][]float32
}

func (v view) fit(r *knowledge.Relation, name string, w *store.Writer) error {
	examples := knowledge.Examples(r, name, knowledge.MaxExamples, func(s *features.Subject, held []uint32) (models.Sparse, bool) {
		row := v.row(s)
		return row, len(row.Columns) > 0 && len(r.ClassesOf(held)) > 0
	})
	task := r.Meter.Start(r.Name+" "+name+" models", features.Parts)
	defer task.Done()
	parallel.For(features.Parts, func(part int) {
		var rows []models.Sparse
		var labels [][]uint32
		priors := slices.Repeat([]float32{0.5}, len(r.Classes))
		for _, x := range examples {
			if x.Part != part {
				classes := r.ClassesOf(x.Held)
				rows, labels = append(rows, x.Data), append(labels, classes)
				for _, class := range classes {
					priors[class] += 1 / float32(len(classes))
				}
			}
		}
		for class, count := range priors {
			priors[class] = float32(math.Log(float64(count)))
		}
		models.LogSoftmax(priors)
		learner := models.Softmax{
			Columns: v.width, Classes: len(r.Classes), Rate: 4, Decay: 1e-5, Seed: r.Seed,
			Epochs: min(max(epochs, minSteps/(len(rows)+1)), maxEpochs),
		}
		weights := learner.Fit(rows, labels)
		store.Put(w, fmt.Sprint("biases", part), weights.Row(v.width))
		weights.Rows = v.width
		store.PutCompactMatrix(w, fmt.Sprint("weights", part), weights)
		store.Put(w, fmt.Sprint("priors", part), priors)
		task.Add(1)
	})
	return nil
}

func (c *classifier) prepare(s *features.Subject) features.Fill {
	row, weights, priors := c.row(s), &c.weights[s.Part], c.priors[s.Part]
	if len(row.Columns) == 0 {
		return func([]*features.Value, [][]float64) {}
	}
	logs := slices.Clone(c.biases[s.Part])
	weights.WeightedSum(logs, row.Columns, row.Values)
	models.LogSoftmax(logs)
	lifts := slices.Clone(logs)
	kernel.Axpy(-1, priors, lifts)
	return features.EachValue(func(v *features.Value, row []float64) {
		lift := v.Mix(s, lifts)
		row[0] = max(lift, -maxLift)
		if len(v.Blends[s.Part]) > 0 {
			row[1] = math.Exp(v.Mix(s, logs) / 2)
		}
	})
}

func (c *classifier) clues(s *features.Subject, v *features.Value) []features.Clue {
	if c.label == nil {
		return nil
	}
	var found []features.Clue
	row := c.row(s)
	for i, column := range row.Columns {
		if weight := float64(row.Values[i]) * v.Mix(s, c.weights[s.Part].Row(int(column))); weight > 0 {
			found = append(found, features.Clue{Text: c.label(column), Weight: weight})
		}
	}
	return features.Strongest(found, maxClues)
}
