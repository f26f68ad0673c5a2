// Package opening reads the text that introduces a subject: whether, how and how early its
// defining sentence and its lead name a value. It also reads the name's disambiguator.
package opening

import (
	"math"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/lexicon"
	"github.com/triplescore/triplescore/internal/kernel"
)

// Family has the signals of the opening text. It needs only a document.
var Family = features.Family{Name: "opening", Extractor: features.Extractor{
	Columns: columns,
	Prepare: func(s *features.Subject) features.Fill { return newReading(s).fill },
}}

const (
	defined       = iota // the defining sentence says that the subject is this
	order                // 1 if it names no other value first, then 1/2, 1/3, ...
	loosely              // it has at least a loose word for the value
	origin               // it has the value only as in "German-born" or "born in Germany"
	similar              // the closest of its words to the value, by cosine
	lead                 // the first sentences name the value
	early                // how soon the text first names it, from 1 to 0
	disambiguator        // the cosine of the value and the name's disambiguator
	omitted              // the defining sentence names other values, but not this
	first                // it is the first of the group that the text names
)

var columns = []features.Column{
	defined:       {Name: "defined", Flags: features.Ranked},
	order:         {Name: "order", Flags: features.Ranked},
	loosely:       {Name: "loosely", Flags: features.Ranked},
	origin:        {Name: "origin"},
	similar:       {Name: "similar", Flags: features.Ranked},
	lead:          {Name: "lead", Flags: features.Ranked},
	early:         {Name: "early", Flags: features.Ranked},
	disambiguator: {Name: "disambiguator", Flags: features.Ranked},
	omitted:       {Name: "omitted"},
	first:         {Name: "first", Flags: features.Private},
}

const leadSentences = 5

// A reading is the opening of one subject.
type reading struct {
	features.Opening
	subject *features.Subject
	// named holds where the defining sentence names any value.
	named         []int32
	words         [][]float32
	disambiguator []float32
}

func newReading(s *features.Subject) *reading {
	o, r := &reading{Opening: s.Opening(), subject: s}, s.Reader
	for _, w := range s.AllWitnesses() {
		if start, ok := r.Defines(o.Opening, *w); ok && !slices.Contains(o.named, start) {
			o.named = append(o.named, start)
		}
	}
	for _, token := range o.Predicate() {
		if vector := r.Vectors.Of(s.Document(), token); vector != nil {
			o.words = append(o.words, vector)
		}
	}
	if _, words := data.SplitName(s.Name); words != "" {
		o.disambiguator = r.Vectors.Direction(r.ContentWords(words))
	}
	return o
}

func (o *reading) fill(group []*features.Value, rows [][]float64) {
	earliest := math.MaxInt
	places := make([]int, len(group))
	for i, v := range group {
		w := o.subject.Witnesses(v)
		o.fillDefinition(v, w, rows[i])
		o.fillPosition(w, rows[i])
		places[i] = o.place(w)
		earliest = min(earliest, places[i])
	}
	for i, place := range places {
		rows[i][first] = features.Indicator(place == earliest && place < math.MaxInt)
	}
}

func (o *reading) fillDefinition(v *features.Value, w features.Witnesses, row []float64) {
	if start, ok := o.subject.Reader.Defines(o.Opening, w); ok {
		before := 0
		for _, other := range o.named {
			before += int(features.Indicator(other < start))
		}
		row[defined], row[order] = 1, 1/float64(1+before)
	}
	for _, witness := range o.Select(w) {
		if witness.Sentence != o.First {
			break
		}
		if !o.subject.Reader.IsOrigin(o.Opening, witness) {
			row[loosely] = max(row[loosely], features.Indicator(witness.Kind <= lexicon.Loose))
		} else if witness.Kind <= lexicon.Sure {
			row[origin] = 1 - row[defined]
		}
	}
	row[omitted] = features.Indicator(len(o.named) > 0 && row[loosely]+row[origin] == 0)
	for _, word := range o.words {
		row[similar] = max(row[similar], float64(kernel.Dot(word, v.Direction)))
	}
	if o.disambiguator != nil {
		row[disambiguator] = float64(kernel.Dot(o.disambiguator, v.Direction))
	}
}

func (o *reading) fillPosition(w features.Witnesses, row []float64) {
	if witness, ok := firstSure(o.Select(w)); ok {
		sentence := witness.Sentence - o.First
		row[lead] = features.Indicator(sentence < leadSentences)
		row[early] = 1 / math.Sqrt(1+float64(sentence))
	}
}

// place orders values by their first mention: in the opening text, and else in any sentence.
func (o *reading) place(w features.Witnesses) int {
	for i, witnesses := range [][]features.Witness{o.Select(w), w.Mentions} {
		if witness, ok := firstSure(witnesses); ok {
			// "English" names England before the United Kingdom.
			return i<<58 | witness.Sentence<<30 | int(witness.Start)<<1 | int(features.Indicator(witness.Kind == lexicon.Related))
		}
	}
	return math.MaxInt
}

func firstSure(witnesses []features.Witness) (features.Witness, bool) {
	for _, w := range witnesses {
		if w.Kind <= lexicon.Sure {
			return w, true
		}
	}
	return features.Witness{}, false
}
