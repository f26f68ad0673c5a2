// Package witness counts the sentences about a subject that name a value: the bag-of-words
// model of Booth (2018), section 4.3, and counts by where in the sentence the name stands.
package witness

import (
	"maps"
	"math"
	"slices"

	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/store"
)

// Family has the signals of witness counts.
var Family = features.Family{Name: "witness", Open: open}

// The weightings of the thesis. Each is a features.Standing.
const (
	tf      = iota // sentences with the name, an alias or a plural
	literal        // sentences with a one-word name, exactly
	binary         // 1 if tf is not 0
	tfidf          // tf times the value's inverse frequency among subjects (section 5.4)
	weightings
)

var signals = []features.Column{
	{Name: "count", Flags: features.Ranked},
	{Name: "ratio", Flags: features.Ranked},
	{Name: "share", Flags: features.Ranked},
	{Name: "article", Flags: features.Ranked},
	{Name: "loose", Flags: features.Ranked},
	{Name: "apposition", Flags: features.Ranked},
	{Name: "role", Flags: features.Ranked},
}

const (
	// appositionWithin covers "the composer, pianist and conductor X".
	appositionWithin = 4
	// roleWithin covers "X worked as a professional film actor".
	roleWithin = 8
	// idfSample is how many subjects tell how widespread a value's name is.
	idfSample = 10000
)

type extractor struct {
	*features.Relation
	idf []float64 // for each listed value, and last for any other
}

func open(r *features.Relation) (features.Extractor, error) {
	stage, err := r.Stage("witness", func(w *store.Writer) error {
		store.Put(w, "idf", inverseFrequencies(r))
		return nil
	}, r.Index.Digest, r.LexiconDigest)
	if err != nil {
		return features.Extractor{}, err
	}
	e := extractor{r, store.Get[float64](stage, "idf").All()}
	columns := slices.Clone(signals)
	for _, name := range []string{"tf", "literal", "binary", "tfidf"} {
		columns = append(columns, features.StandingColumns(name)...)
	}
	return features.Extractor{Columns: columns, Prepare: e.prepare}, nil
}

func inverseFrequencies(r *features.Relation) []float64 {
	lessons := features.Study(r, "witnesses", idfSample, func(s *features.Subject, _ []uint32) (named []uint32, ok bool) {
		for value, w := range s.AllWitnesses() {
			if features.CountSentences(w.Mentions, lexicon.Given) > 0 {
				named = append(named, value)
			}
		}
		return named, len(s.Document().Mentions) > 0
	})
	subjects := make([]int, r.KB.Values.Len()+1)
	for _, l := range lessons {
		for _, value := range l.Data {
			subjects[value]++
		}
	}
	idf := make([]float64, len(subjects))
	for value, with := range subjects {
		idf[value] = features.IDF(with, len(lessons))
	}
	return idf
}

func (e extractor) weigh(value uint32, w features.Witnesses) [weightings]float64 {
	count := float64(features.CountSentences(w.Mentions, lexicon.Given))
	return [...]float64{
		tf:      count,
		literal: float64(features.CountSentences(w.Mentions, lexicon.Literal)),
		binary:  min(count, 1),
		tfidf:   count * e.idf[min(value, uint32(len(e.idf)-1))],
	}
}

func (e extractor) prepare(s *features.Subject) features.Fill {
	all, d := s.AllWitnesses(), s.Document()
	var counts [weightings][]float64
	for _, value := range slices.Sorted(maps.Keys(all)) {
		for i, count := range e.weigh(value, *all[value]) {
			counts[i] = append(counts[i], count)
		}
	}
	var fields [weightings]features.Standing
	for i := range fields {
		fields[i] = features.Field(counts[i], e.KB.Values.Len())
	}
	return features.EachValue(func(v *features.Value, row []float64) {
		w := s.Witnesses(v)
		count := float64(features.CountSentences(w.Mentions, lexicon.Sure))
		apposition, role := e.countPatterns(d, w.Mentions)
		copy(row, []float64{
			math.Log1p(count),
			math.Log((count + 0.5) / (max(fields[tf].High, count) + 0.5)),
			math.Sqrt(count / float64(len(d.Mentions)+3)),
			math.Log1p(float64(features.CountSentences(w.Article, lexicon.Sure))),
			math.Log1p(float64(features.CountSentences(w.Mentions, lexicon.Loose))),
			math.Log1p(apposition),
			math.Log1p(role),
		})
		for i, weight := range e.weigh(v.Number, w) {
			fields[i].Of(v, weight).Put(row[len(signals)+i*features.StandingWidth:])
		}
	})
}

// countPatterns counts "the composer X", and "X is a composer" or "X worked as a composer".
func (e extractor) countPatterns(d *corpus.Document, witnesses []features.Witness) (apposition, role float64) {
	lastApposition, lastRole := -1, -1
	for _, w := range witnesses {
		tokens := d.Mentions[w.Sentence].Tokens
		after := tokens[w.End:min(len(tokens), int(w.End)+appositionWithin)]
		if w.Sentence != lastApposition && slices.Contains(after, d.Self) {
			apposition, lastApposition = apposition+1, w.Sentence
		}
		before := tokens[max(w.Start-roleWithin, 0):w.Start]
		if self := slices.Index(before, d.Self); self >= 0 && w.Sentence != lastRole &&
			slices.ContainsFunc(before[self:], func(t corpus.Token) bool { return slices.Contains(e.Grammar.Roles, t) }) {
			role, lastRole = role+1, w.Sentence
		}
	}
	return apposition, role
}
