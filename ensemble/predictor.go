package ensemble

import (
	"cmp"
	"maps"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
)

// Options choose how to score. The zero Options are the model's defaults.
type Options struct {
	// Scorer defaults to the best that the relation's judgments allow.
	Scorer string
	// Mapping and Clip default to the scorer's own.
	Mapping mapping.Name
	Clip    mapping.Clip
	Target  mapping.Target
	// Articles holds text by title, for subjects whose article the model has not seen.
	Articles map[string]string
	// AllowUnseen lets Score answer, as Predict does, for a subject that is unknown and has no text.
	AllowUnseen bool
	// NoSuggestions spares an unknown subject's error the search of all names for similar ones.
	NoSuggestions bool
	// Exact keeps RankSubjects from adding the holders of narrower values.
	Exact bool
	// ArticleUsed, if not nil, is told the title of each of Articles that is read, from any goroutine.
	ArticleUsed func(title string)

	// hasText says that the call brings its text and values, so that a pack can answer it.
	hasText bool
}

// Validate names the first option that is wrong for any model.
func (o Options) Validate() error {
	return cmp.Or(catalog.Current().Validate(cmp.Or(o.Scorer, catalog.Ensemble)), o.Mapping.Validate(), o.Target.Validate())
}

// A scorer is a fitted one, ready to run.
type scorer struct {
	fitted *stack.Fitted
	runner *stack.Runner
}

// A predictor runs one scorer on one relation, and computes no signal that it does not read.
type predictor struct {
	*extract.Extractor
	scorer
	// scores is set for the default scorer.
	scores *storedScores
}

// A query is a predictor with one call's options.
type query struct {
	*predictor
	mapping     mapping.Mapping
	confidence  stack.Confidence
	titles      data.NameSet
	articles    map[string]article
	articleUsed func(title string)
	suggests    bool
}

type article struct{ title, text string }

func (m *Model) query(r *knowledge.Relation, o Options) (q query, err error) {
	if err := o.Validate(); err != nil {
		return q, err
	}
	if o.Scorer == "" || o.Scorer == catalog.Ensemble {
		if o.Mapping == "" && o.Target == "" {
			o.Mapping = m.header.Mapping
		}
		o.Scorer, o.Clip = m.header.Defaults[r.Name], cmp.Or(o.Clip, mapping.Clip{Low: m.header.Clip[0], High: m.header.Clip[1]})
	}
	if q.predictor, err = m.predictor(r, o.Scorer); err != nil {
		return q, err
	}
	q.mapping, q.confidence = q.fitted.MappingWith(o.Mapping, o.Clip, cmp.Or(o.Target, m.header.Target)), q.fitted.ConfidenceIn(r.Name)
	q.suggests = !o.NoSuggestions
	q.titles, q.articles, q.articleUsed = data.NameSet{}, map[string]article{}, o.ArticleUsed
	for _, title := range slices.Sorted(maps.Keys(o.Articles)) {
		// A title may be an id or an address, as a subject may.
		name := data.Tidy(r.Graph.Resolve(title, ""))
		q.titles.Add(name)
		q.articles[name] = article{data.Tidy(title), o.Articles[title]}
	}
	return q, nil
}

func (m *Model) predictor(r *knowledge.Relation, name string) (_ *predictor, err error) {
	m.cache.Lock()
	defer m.cache.Unlock()
	key := [2]string{r.Name, name}
	if p, ok := m.predictors[key]; ok {
		return p, nil
	}
	st := stack.Stack{}
	if err := m.load(st, r.Name, name); err != nil {
		return nil, err
	}
	p := &predictor{scorer: scorer{fitted: st[name]}}
	if p.Extractor, err = extract.New(r, catalog.Current().Families(m.header.Judged), st.Signals()); err != nil {
		return nil, err
	}
	if p.runner, err = st.Bind(p.Schema); err != nil {
		return nil, err
	}
	if name == m.header.Defaults[r.Name] {
		p.scores = openScores(r)
	}
	m.predictors[key] = p
	return p, nil
}

func (q query) resolver() *pipeline.Resolver { return pipeline.NewResolver(q.Relation, q.titles) }

// subject starts on a subject, with its new article if it has one.
func (q query) subject(name string) *features.Subject {
	a, ok := q.articleOf(name)
	if !ok {
		return q.Relation.Subject(name)
	}
	if q.articleUsed != nil {
		q.articleUsed(a.title)
	}
	return q.Relation.SubjectWithArticle(name, a.text)
}

func (q query) articleOf(subject string) (a article, ok bool) {
	if len(q.articles) == 0 {
		return a, false
	}
	name, ok, _ := data.Match(subject, q.titles)
	return q.articles[name], ok
}

// ask resolves a question about one known subject: for some values, or for all that it holds.
func (q query) ask(subject string, values []string, allowUnseen bool) ([]data.Row, error) {
	r := q.Relation
	name, known, err := q.resolver().Subject(subject)
	switch refused := !known && (!allowUnseen || len(values) == 0); {
	case err != nil:
		return nil, err
	case refused && !q.suggests:
		return nil, unknownName("subject", subject)
	case refused:
		return nil, unknownName("subject", subject, r.KB.Subjects, r.Index.Entities)
	}
	if len(values) == 0 {
		for _, held := range r.KB.HeldBy(name) {
			values = append(values, r.KB.Values.At(int(held)))
		}
	}
	if len(values) == 0 {
		return nil, &NoValuesError{name, r.Name}
	}
	return q.resolveValues(name, values)
}

// resolveValues makes the rows of a subject whose name is resolved already.
func (q query) resolveValues(subject string, values []string) ([]data.Row, error) {
	rows, resolver := make([]data.Row, len(values)), q.resolver()
	for i, value := range values {
		rows[i].Triple = data.Triple{Subject: subject, Value: value}
		if err := rows[i].CheckNames(); err != nil {
			return nil, err
		}
	}
	rows, err := resolver.Rows(rows)
	for i := range rows {
		rows[i].Subject = subject
	}
	return rows, err
}
