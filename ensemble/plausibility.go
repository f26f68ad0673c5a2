package ensemble

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/models"
)

// Judged triples are all true, and their subjects have several values, so judgments teach nothing
// about a falsehood or an only value. A gate learns from the knowledge base instead: it tells held
// values from others that are put in their place.
type gate struct {
	Columns []string
	Parts   [features.Parts]*models.TreeModel

	selection selection
}

const (
	// A gate looks at about this many subjects, at this share of those with only one value, and
	// at this many values of each.
	gateSubjects, onlyValueShare, gateValues = 50000, 0.15, 12
	// A gate needs this many examples, and a subject this many sentences for its full effect.
	gateExamples, gateSentences = 40, 20
	// Doubt starts where a value looks less likely than this to be held, at even prior odds.
	gateThreshold = 0.15
	// onlyValueLift is how much of the way to 7 a subject's only value is raised, at even odds that it is held.
	onlyValueLift = 0.6
)

// gateFamilies are quick, and speak of a value's truth rather than of its rank.
var gateFamilies = []string{"amount", "prior", "witness", "opening", "tfidf", "words", "context", "paths"}

// openGate finds or trains the gate, over whichever of its families the extractor has.
func (e *extractor) openGate() error {
	var columns []string
	for _, c := range e.set.Columns {
		if c.Flags&features.Private == 0 && slices.Contains(gateFamilies, familyOf(c.Name)) {
			columns = append(columns, c.Name)
		}
	}
	r := e.relation
	stage, err := r.Stage("plausibility", func(w *store.Writer) error {
		own, err := newExtractor(r, familiesOf(columns, signalFamilies))
		if err != nil {
			return err
		}
		g, err := own.trainGate(columns)
		w.PutValue("gate", g)
		return err
	}, columns, r.Index.Digest, r.Graph.Digest, r.Words.Digest, r.LexiconDigest, r.Seed)
	if err == nil {
		stage.Value("gate", &e.gate)
		e.gate.selection = e.layout.selection(e.gate.Columns)
	}
	return err
}

func (e *extractor) trainGate(columns []string) (*gate, error) {
	r, selected := e.relation, e.layout.selection(columns)
	share := gateSubjects / float64(min(r.KB.Subjects.Len(), features.MaxTeachers))
	lessons := features.Study(r, "plausibility", 0, func(s *features.Subject, held []uint32) ([][]float64, bool) {
		random := rand.New(rand.NewPCG(r.Seed, xxh3.HashString(s.Name)))
		// The hard cases are the minor values of subjects that have several.
		drawn := random.Float64() < share*math.Pow(onlyValueShare, features.Indicator(len(held) == 1))
		if mentions, _ := r.Index.Sizes(s.Name); !drawn || mentions < gateSentences/4 {
			return nil, false
		}
		extract := e.set.Prepare(s)
		var rows [][]float64 // held and not held, in turn
		for place, row := range extract(r.ListedValues(held))[:min(len(held), gateValues)] {
			if other, ok := drawFalse(r, random, held); ok {
				// It takes the true value's place, so the size of the group gives nothing away.
				rows = append(rows, row, extract(r.ListedValues(slices.Replace(slices.Clone(held), place, place+1, other)))[place])
			}
		}
		return selected.of(rows), rows != nil
	})
	g := &gate{Columns: columns}
	return g, parallel.Try(features.Parts, func(part int) error {
		var x [][]float64
		var y []float64
		for _, l := range lessons {
			for i := 0; i < len(l.Data) && l.Part != part; i++ {
				x, y = append(x, l.Data[i]), append(y, float64(1-i%2))
			}
		}
		if len(x) < gateExamples || len(columns) == 0 {
			return nil
		}
		model, err := models.Boosting{Trees: 60, Depth: 4, MinLeaf: 10, Rate: 0.1, RowShare: 0.7, ColumnShare: 0.5, Seed: r.Seed}.Fit(x, y)
		if err == nil {
			g.Parts[part] = model.(*models.TreeModel)
		}
		return err
	})
}

// drawFalse draws by frequency or from the whole list, as users might ask either.
func drawFalse(r *features.Relation, random *rand.Rand, held []uint32) (uint32, bool) {
	if listed := uint32(random.IntN(r.KB.Values.Len())); random.IntN(2) == 0 && !slices.Contains(held, listed) {
		return listed, true
	}
	return r.DrawUnheld(random, held)
}

// beliefs are the probabilities that a group's values are held. They are 1 without a gate or without text.
func (g *gate) beliefs(s *features.Subject, values *group) []float64 {
	beliefs := slices.Repeat([]float64{1}, len(values.rows))
	if g != nil && g.Parts[s.Part] != nil && values.evidence.Sentences > 0 {
		g.Parts[s.Part].Predict(beliefs, g.selection.of(values.rows))
	}
	return beliefs
}

// adjustments returns the points that a score gains for being an only value, and those
// that it loses to doubt. Nothing says that a stranger has no values beyond those asked for.
func (g *group) adjustments(place int, score float64) (only, doubt float64) {
	upTo := func(full float64) float64 { return min(max(g.beliefs[place]/full, 0), 1) }
	if len(g.values) == 1 && !g.stranger {
		only = onlyValueLift * upTo(0.5) * (data.MaxScore - score)
	}
	trust := min(float64(g.evidence.Sentences)/gateSentences, 1)
	return only, -trust * (1 - upTo(gateThreshold)) * (score + only)
}
