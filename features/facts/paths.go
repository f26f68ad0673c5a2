package facts

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeebo/xxh3"

	graph "github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// Paths ranks values by the types of path that lead to them from the subject (Lao and Cohen
// 2010; Ding et al. 2017). A logistic regression learns each type's weight from held values
// against values that the same subjects do not hold.
var Paths = knowledge.Family{Name: "paths", Stages: []*knowledge.Stage{linksStage, pathsStage}, Load: loadPaths}

var pathsStage = &knowledge.Stage{Name: "paths", Reads: knowledge.Facts, After: []*knowledge.Stage{linksStage},
	Fit: func(r *knowledge.Relation, w *store.Writer) error { return (&ranker{walker: loadWalker(r)}).train(w) }}

const (
	maxPathTypes = 48
	pathSubjects = 12000
	maxClues     = 5
)

// A ranking is the model for one cross-fitting part.
type ranking struct {
	Types   []uint64
	Weights []float64
}

type ranker struct {
	*walker
	parts [features.Parts]ranking
}

func loadPaths(r *knowledge.Relation) features.Extractor {
	k := &ranker{walker: loadWalker(r)}
	r.Stage(pathsStage).Value("parts", &k.parts)
	columns := []features.Column{{Name: "logit", Flags: features.Ranked}, {Name: "facts"}, {Name: "probability", Flags: features.Private}}
	return features.Extractor{Columns: columns, Prepare: k.prepare, Clues: k.clues}
}

type example struct {
	edges  []graph.Edge
	values []*features.Value // held and not held, in turn
}

func (k *ranker) train(w *store.Writer) error {
	examples := knowledge.Examples(k.Relation, "paths", pathSubjects, func(s *features.Subject, held []uint32) (example, bool) {
		e := example{edges: k.Edges(s)}
		random := rand.New(rand.NewPCG(k.Seed, xxh3.HashString(s.Name)))
		for _, value := range held {
			if other, ok := k.DrawUnheld(random, held); ok {
				e.values = append(e.values, k.ListedValue(value), k.ListedValue(other))
			}
		}
		return e, len(e.edges) > 0
	})
	var parts [features.Parts]ranking
	err := parallel.Try(features.Parts, func(part int) (err error) {
		parts[part], err = k.trainPart(examples, part)
		return err
	})
	w.PutValue("parts", parts)
	return err
}

func (k *ranker) trainPart(examples []knowledge.Example[example], part int) (ranking, error) {
	examples = slices.DeleteFunc(slices.Clone(examples), func(e knowledge.Example[example]) bool { return e.Part == part })
	counts := map[uint64]int{}
	for _, e := range examples {
		for _, v := range e.Data.values {
			k.walk(e.Data.edges, v, part, e.Part, func(_ graph.Edge, path uint64, _ float64) { counts[path]++ })
		}
	}
	r := ranking{Types: mostFrequent(counts, maxPathTypes)}
	if len(r.Types) == 0 {
		return r, nil
	}
	var x [][]float64
	var y []float64
	for _, e := range examples {
		for i, v := range e.Data.values {
			x, y = append(x, k.row(r.Types, e.Data.edges, v, part, e.Part)), append(y, float64(1-i%2))
		}
	}
	model, err := models.Logistic{Lambda: 30, Top: 1}.Fit(x, y)
	if err == nil {
		r.Weights = model.(*models.LogisticModel).Weights
	}
	return r, err
}

// row sums the strengths of each type's paths, over the root of their number: paths of one
// type mostly say the same.
func (k *ranker) row(types []uint64, edges []graph.Edge, v *features.Value, part, another int) []float64 {
	row := make([]float64, len(types))
	var paths [maxPathTypes]float64
	k.walk(edges, v, part, another, func(_ graph.Edge, path uint64, strength float64) {
		if i, ok := slices.BinarySearch(types, path); ok {
			row[i] += strength
			paths[i]++
		}
	})
	for i := range row {
		row[i] /= math.Sqrt(max(paths[i], 1))
	}
	return row
}

func (k *ranker) prepare(s *features.Subject) features.Fill {
	r, logits := k.parts[s.Part], map[*features.Value]float64{} // a value may be in many groups
	return features.EachValue(func(v *features.Value, row []float64) {
		logit, known := logits[v]
		if !known && len(k.Edges(s)) > 0 {
			for i, x := range k.row(r.Types, k.Edges(s), v, s.Part, s.Part) {
				logit += x * r.Weights[i]
			}
			logits[v] = logit
		}
		copy(row, []float64{math.Asinh(logit), math.Log1p(float64(len(k.Edges(s)))), 1 / (1 + math.Exp(-logit))})
	})
}

func (k *ranker) clues(s *features.Subject, v *features.Value) []features.Clue {
	r := k.parts[s.Part]
	var found []features.Clue
	var last graph.Edge
	k.walk(k.Edges(s), v, s.Part, s.Part, func(e graph.Edge, path uint64, strength float64) {
		i, ok := slices.BinarySearch(r.Types, path)
		if !ok || strength <= 0 || r.Weights[i] <= 0 {
			return
		}
		if found == nil || e != last {
			found, last = append(found, features.Clue{Text: k.Graph.Describe(s.Name, e)}), e
		}
		found[len(found)-1].Weight += strength * r.Weights[i]
	})
	return features.Strongest(found, maxClues)
}
