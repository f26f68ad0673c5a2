package facts

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeebo/xxh3"

	graph "github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// Paths ranks values by the types of path that lead to them from the subject (Lao and Cohen
// 2010; Ding et al. 2017). A logistic regression learns each type's weight from held values
// against values that the same subjects do not hold.
var Paths = features.Family{Name: "paths", NeedsFacts: true, Open: openPaths}

const (
	maxPathTypes = 48
	pathSubjects = 12000
	clues        = 5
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

func openPaths(r *features.Relation) (features.Extractor, error) {
	w, links, err := openWalker(r)
	if err != nil {
		return features.Extractor{}, err
	}
	k := &ranker{walker: w}
	stage, err := r.Stage("paths", k.train, links, r.Graph.Digest, r.Seed)
	if err != nil {
		return features.Extractor{}, err
	}
	stage.Value("parts", &k.parts)
	columns := []features.Column{{Name: "logit", Flags: features.Ranked}, {Name: "facts"}}
	return features.Extractor{Columns: columns, Prepare: k.prepare, Tell: k.tell}, nil
}

type example struct {
	edges  []graph.Edge
	values []*features.Value // held and not held, in turn
}

func (k *ranker) train(w *store.Writer) error {
	lessons := features.Study(k.Relation, "paths", pathSubjects, func(s *features.Subject, held []uint32) (example, bool) {
		e := example{edges: s.Edges()}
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
		parts[part], err = k.trainPart(lessons, part)
		return err
	})
	w.PutValue("parts", parts)
	return err
}

func (k *ranker) trainPart(lessons []features.Lesson[example], part int) (ranking, error) {
	lessons = slices.DeleteFunc(slices.Clone(lessons), func(l features.Lesson[example]) bool { return l.Part == part })
	counts := map[uint64]int{}
	for _, l := range lessons {
		for _, v := range l.Data.values {
			k.walk(l.Data.edges, v, part, l.Part, func(_ graph.Edge, path uint64, _ float64) { counts[path]++ })
		}
	}
	r := ranking{Types: mostFrequent(counts, maxPathTypes)}
	if len(r.Types) == 0 {
		return r, nil
	}
	var x [][]float64
	var y []float64
	for _, l := range lessons {
		for i, v := range l.Data.values {
			x, y = append(x, k.row(r.Types, l.Data.edges, v, part, l.Part)), append(y, float64(1-i%2))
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
	r := k.parts[s.Part]
	return features.EachValue(func(v *features.Value, row []float64) {
		logit := 0.0
		for i, x := range k.row(r.Types, s.Edges(), v, s.Part, s.Part) {
			logit += x * r.Weights[i]
		}
		row[0], row[1] = math.Asinh(logit), math.Log1p(float64(len(s.Edges())))
	})
}

func (k *ranker) tell(s *features.Subject, v *features.Value) []features.Clue {
	r := k.parts[s.Part]
	var found []features.Clue
	var last graph.Edge
	k.walk(s.Edges(), v, s.Part, s.Part, func(e graph.Edge, path uint64, strength float64) {
		i, ok := slices.BinarySearch(r.Types, path)
		if !ok || strength <= 0 || r.Weights[i] <= 0 {
			return
		}
		if found == nil || e != last {
			found, last = append(found, features.Clue{Text: k.Graph.Describe(s.Name, e)}), e
		}
		found[len(found)-1].Weight += strength * r.Weights[i]
	})
	return features.Strongest(found, clues)
}
