// Package plausibility says whether a triple is true at all. Judged triples are all true, and
// their subjects have several values, so judgments teach nothing about a falsehood or an only
// value. Boosted trees learn from the knowledge base instead: they tell held values from others
// that are put in their place, by the signals of other families.
package plausibility

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// Name is that of the family.
const Name = "plausibility"

const (
	belief = iota // the probability that the value is held, at even prior odds; 1 if nothing says
	trust         // how far the text bears the belief out, from 0 to 1
	only          // 1 if the subject is known to have no other value
)

var columns = []features.Column{
	belief: {Name: "belief", Flags: features.Private},
	trust:  {Name: "trust", Flags: features.Private},
	only:   {Name: "only", Flags: features.Private},
}

const (
	// The trees learn from about this many subjects, from this share of those with only one value,
	// and from this many values of each.
	maxSubjects, onlyValueShare, maxValues = 50000, 0.15, 12
	// They need this many examples, and a subject this many sentences for full trust.
	minExamples, trustedSentences = 40, 20
)

// A classifier has trees for each part that has enough examples.
type classifier struct {
	Columns []string
	Parts   [features.Parts]*models.TreeModel
}

// Family is derived from the signals of others, which should be quick, and speak of a value's
// truth rather than of its rank.
func Family(from ...knowledge.Family) knowledge.Family {
	stage := &knowledge.Stage{Name: Name, Reads: knowledge.Text | knowledge.Needs(from...)}
	var names []string
	for _, f := range from {
		names, stage.After = append(names, f.Name), append(stage.After, f.Stages...)
	}
	stage.Settings = names
	stage.Fit = func(r *knowledge.Relation, w *store.Writer) error {
		c, err := fit(r, from)
		w.PutValue("gate", c)
		return err
	}
	return knowledge.Family{Name: Name, Stages: []*knowledge.Stage{stage}, Load: func(r *knowledge.Relation) features.Extractor {
		c := &classifier{}
		r.Stage(stage).Value("gate", c)
		return features.Extractor{Columns: columns, Inputs: c.Columns, Prepare: c.prepare}
	}}
}

func fit(r *knowledge.Relation, from []knowledge.Family) (*classifier, error) {
	var families []features.Family
	for _, f := range from {
		families = append(families, f.Open(r))
	}
	set, err := features.NewSet(families...)
	if err != nil {
		return nil, err
	}
	c := &classifier{}
	var selected features.Selection
	for i, column := range set.Columns {
		if column.Flags&features.Private == 0 {
			c.Columns, selected = append(c.Columns, column.Name), append(selected, i)
		}
	}
	examples := readExamples(r, set, selected)
	return c, parallel.Try(features.Parts, func(part int) error {
		var x [][]float64
		var y []float64
		for _, e := range examples {
			for i := 0; i < len(e.Data) && e.Part != part; i++ {
				x, y = append(x, e.Data[i]), append(y, float64(1-i%2))
			}
		}
		if len(x) < minExamples || len(selected) == 0 {
			return nil
		}
		model, err := models.Boosting{Trees: 60, Depth: 4, MinLeaf: 10, Rate: 0.1, RowShare: 0.7, ColumnShare: 0.5, Seed: r.Seed}.Fit(x, y)
		if err == nil {
			c.Parts[part] = model.(*models.TreeModel)
		}
		return err
	})
}

// readExamples gives each subject rows of a held value and of one that is not held, in turn.
func readExamples(r *knowledge.Relation, set *features.Set, selected features.Selection) []knowledge.Example[[][]float64] {
	share := maxSubjects / float64(min(r.KB.Subjects.Len(), knowledge.MaxExamples))
	return knowledge.Examples(r, Name, knowledge.MaxExamples, func(s *features.Subject, held []uint32) ([][]float64, bool) {
		random := rand.New(rand.NewPCG(r.Seed, xxh3.HashString(s.Name)))
		// The hard cases are the minor values of subjects that have several.
		drawn := random.Float64() < share*math.Pow(onlyValueShare, features.Indicator(len(held) == 1))
		if mentions, _ := r.Index.Sizes(s.Name); !drawn || mentions < trustedSentences/4 {
			return nil, false
		}
		extract := set.Prepare(s)
		var rows [][]float64
		for place, row := range extract(r.ListedValues(held))[:min(len(held), maxValues)] {
			if other, ok := drawFalse(r, random, held); ok {
				// It takes the true value's place, so the size of the group gives nothing away.
				rows = append(rows, row, extract(r.ListedValues(slices.Replace(slices.Clone(held), place, place+1, other)))[place])
			}
		}
		return selected.Of(rows), rows != nil
	})
}

// drawFalse draws by frequency or from the whole list, as users might ask either.
func drawFalse(r *knowledge.Relation, random *rand.Rand, held []uint32) (uint32, bool) {
	if listed := uint32(random.IntN(r.KB.Values.Len())); random.IntN(2) == 0 && !slices.Contains(held, listed) {
		return listed, true
	}
	return r.DrawUnheld(random, held)
}

func (c *classifier) prepare(s *features.Subject) features.Fill {
	d, trees := s.Document(), c.Parts[s.Part]
	return func(group []*features.Value, rows [][]float64) {
		beliefs := slices.Repeat([]float64{1}, len(rows))
		if trees != nil && len(d.Mentions) > 0 {
			inputs := make([][]float64, len(rows))
			for i, row := range rows {
				inputs[i] = row[len(columns):]
			}
			trees.Predict(beliefs, inputs)
		}
		for i, row := range rows {
			row[belief], row[trust] = beliefs[i], min(float64(len(d.Mentions))/trustedSentences, 1)
			row[only] = features.Indicator(len(group) == 1 && (s.InKB || d.Sentences() > 0))
		}
	}
}
