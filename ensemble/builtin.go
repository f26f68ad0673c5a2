package ensemble

import (
	"cmp"
	"slices"
	"sync"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/group"
)

// Builtin returns the model that is part of the program. It scores values of any relation against one
// text, and knows no subject: it has no Relations, and only its Score answers. It need not be closed.
func Builtin() *Model { return builtinModel() }

var builtinModel = sync.OnceValue(func() *Model {
	b := &builtin{}
	if b.set, b.err = features.NewSet(catalog.Builtin.Families...); b.err == nil {
		b.err = b.load(catalog.Builtin.Scorer)
	}
	return &Model{builtin: b}
})

// Score is that of the built-in model, for some values and a text about their subject.
func Score(text string, values ...string) ([]ValueScore, error) {
	answer, err := Builtin().Score(Request{Text: text, Values: values}, Options{})
	return answer.Scores, err
}

type builtin struct {
	scorer
	set *features.Set
	err error
	// readers holds a features.Reader for each language that has been met.
	readers sync.Map
}

func (b *builtin) load(d stack.Definition) error {
	st, run, err := stack.Fitter{Definitions: []stack.Definition{d}, Schema: b.set.Schema}.Fit(nil)
	if err == nil {
		b.scorer = scorer{st[d.Name], run.Runner}
	}
	return err
}

func (b *builtin) reader(in *language.Language) features.Reader {
	r, ok := b.readers.Load(in)
	if !ok {
		r, _ = b.readers.LoadOrStore(in, features.NewReader(document.NoCorpus{In: in}, features.BuiltinVectors{}))
	}
	return r.(features.Reader)
}

func (b *builtin) score(r Request, o Options) ([]Explanation, error) {
	switch {
	case b.err != nil:
		return nil, b.err
	case r.Text == "":
		return nil, errNoText
	case r.Values == nil:
		return nil, errNoValues
	case o.Scorer != "" && o.Scorer != b.fitted.Name:
		return nil, &RequestError{"the built-in model has no scorer " + o.Scorer + "; a trained model may"}
	}
	if err := cmp.Or(o.Mapping.Validate(), o.Target.Validate()); err != nil {
		return nil, err
	}
	r.Values = text.AccentAs(r.Text, r.Values)
	// Spellings of one value are one value, and the order in which values are asked changes nothing.
	spellings := group.Numbers(r.Values, data.Fold)
	slices.SortFunc(spellings, func(a, b []int) int { return cmp.Compare(r.Values[a[0]], r.Values[b[0]]) })
	g := &extract.Group{Group: stack.Group{Relation: r.Relation}}
	for place, numbers := range spellings {
		g.Names = append(g.Names, data.Tidy(r.Values[numbers[0]]))
		for _, number := range numbers {
			g.Asked = append(g.Asked, extract.Question{Row: number, Place: place})
		}
	}
	in := language.Detect(r.Text)
	if g.Subject = data.Tidy(r.Subject); g.Subject == "" {
		g.Subject = document.OpeningName(in, r.Text)
	}
	reader, values := b.reader(in).Listing(g.Names)
	s := reader.Read(g.Subject, r.Text)
	if rival, d := extract.UnlistedRival(s, values), s.Document(); rival != "" && rival != data.Fold(g.Names[0]) {
		g.Names = append(g.Names, rival)
		reader, values = b.reader(in).Listing(g.Names)
		s = reader.Subject(g.Subject, func() *features.Document { return d })
	}
	g.Values, g.Rows = values, b.set.Prepare(s)(values)
	g.Evidence = extract.Evidence{Sentences: len(s.Document().Mentions), ArticleSentences: len(s.Document().Article)}
	explanations := make([]Explanation, len(r.Values))
	b.answerGroup(explanations, s, g, b.fitted.MappingWith(o.Mapping, o.Clip, o.Target), r.Explain)
	return explanations, nil
}
