package server

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/server/internal/search"
)

const (
	defaultResults = 20
	// maxResults is also how deep a value's subjects can be paged.
	maxResults     = 1000
	cachedRankings = 64
	exampleCount   = 8
)

// A match is a subject or a value that a search found.
type match struct {
	Name      string   `json:"name"`
	Kind      string   `json:"kind" jsonschema:"subject or value"`
	Relations []string `json:"relations"`
	// weight is a subject's sentences, or a value's subjects.
	weight int
}

// names are those of all relations, the best known first.
type names struct {
	all       []match
	index     *search.Index
	relations []relationInfo
}

type relationInfo struct {
	Name     string `json:"name"`
	Subjects int    `json:"subjects"`
	Values   int    `json:"values"`
	// These are places to start from.
	KnownSubjects []string `json:"known_subjects" jsonschema:"of those with several values, the ones with the most text"`
	CommonValues  []string `json:"common_values"`
}

func indexNames(m *ensemble.Model) (*names, error) {
	n, subjectAt := &names{relations: []relationInfo{}}, map[string]int{}
	for _, relation := range m.Relations() {
		subjects, values, err := m.Entries(relation)
		if err != nil {
			return nil, err
		}
		only := []string{relation}
		for _, v := range values {
			n.all = append(n.all, match{v.Name, "value", only, v.Triples})
		}
		for _, s := range subjects {
			if at, ok := subjectAt[s.Name]; ok {
				n.all[at].Relations = slices.Concat(n.all[at].Relations, only)
			} else {
				subjectAt[s.Name], n.all = len(n.all), append(n.all, match{s.Name, "subject", only, s.Sentences})
			}
		}
		info := relationInfo{Name: relation, Subjects: len(subjects), Values: len(values)}
		info.CommonValues = examples(values, func(e ensemble.Entry) int { return e.Triples })
		info.KnownSubjects = examples(subjects, func(e ensemble.Entry) int { return e.Sentences * min(e.Triples-1, 1) })
		n.relations = append(n.relations, info)
	}
	slices.SortFunc(n.all, func(a, b match) int {
		if a.weight != b.weight {
			return cmp.Compare(b.weight, a.weight)
		}
		return cmp.Compare(a.Name, b.Name)
	})
	plain := make([]string, len(n.all))
	for i := range plain {
		plain[i] = n.all[i].Name
	}
	n.index = search.New(plain)
	return n, nil
}

// examples names the weightiest entries, which it reorders.
func examples(entries []ensemble.Entry, weight func(ensemble.Entry) int) []string {
	slices.SortFunc(entries, func(a, b ensemble.Entry) int { return cmp.Compare(weight(b), weight(a)) })
	names := make([]string, min(len(entries), exampleCount))
	for i := range names {
		names[i] = entries[i].Name
	}
	return names
}

type matches struct {
	Matches []match `json:"matches"`
}

func (c *call) search() (matches, error) {
	limit, limitErr := c.number("limit", defaultResults, maxResults)
	n, err := c.model.names()
	if err = cmp.Or(limitErr, err); err != nil {
		return matches{}, err
	}
	found := []match{}
	for _, number := range n.index.Find(c.query.Get("q"), limit) {
		found = append(found, n.all[number])
	}
	return matches{found}, nil
}

type modelInfo struct {
	ID        string         `json:"id" jsonschema:"changes with the model; the built-in one has none"`
	Loaded    time.Time      `json:"loaded"`
	Relations []relationInfo `json:"relations"`
	Judging   bool           `json:"judging" jsonschema:"whether the server has a data folder"`
	Report    bool           `json:"report" jsonschema:"whether there is one at /report"`
}

func (c *call) describeModel() (modelInfo, error) {
	n, err := c.model.names()
	if err != nil {
		return modelInfo{}, err
	}
	return modelInfo{c.model.id, c.model.loaded, n.relations, c.judging != nil, c.hasReport()}, nil
}

type ranking struct {
	Value    string         `json:"value"`
	Total    int            `json:"total" jsonschema:"all the subjects that hold the value, or a narrower one"`
	Subjects []subjectScore `json:"subjects"`
}

type subjectScore struct {
	Subject  string  `json:"subject"`
	Score    int     `json:"score"`
	Raw      float64 `json:"raw"`
	Main     float64 `json:"main"`
	Narrower string  `json:"narrower,omitempty" jsonschema:"the narrower value that is scored, if the subject holds only such ones"`
}

func (c *call) subjects() (ranking, error) {
	relation, err := c.model.Relation(c.query.Get("relation"))
	offset, offsetErr := c.number("offset", 0, maxResults)
	limit, limitErr := c.number("limit", defaultResults, maxResults)
	if err = cmp.Or(err, offsetErr, limitErr); err != nil {
		return ranking{}, err
	}
	r, err := c.model.rank(c.ctx, ensemble.Filter{Relation: relation, Value: data.Tidy(c.query.Get("value"))}, c.config.Options)
	r.Subjects = r.Subjects[min(offset, len(r.Subjects)):min(offset+limit, len(r.Subjects))]
	return r, err
}

// rank scores all of a value's subjects, which may take seconds. So those who ask for the same value
// share the work, and it goes on, for the next to ask, when they have run out of time.
func (s *served) rank(ctx context.Context, value ensemble.Filter, options ensemble.Options) (ranking, error) {
	job, err := s.jobFor(ctx, value, options)
	if err != nil {
		return ranking{}, err
	}
	select {
	case <-job.done:
		return job.ranking, job.err
	case <-ctx.Done():
		return ranking{}, ctx.Err()
	}
}

// jobFor returns the value's job, and starts one once a ranker is free.
func (s *served) jobFor(ctx context.Context, value ensemble.Filter, options ensemble.Options) (*rankingJob, error) {
	if job, ok := s.rankings.Get(value); ok {
		return job, nil
	}
	select {
	case s.rankers <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	job := &rankingJob{done: make(chan struct{})}
	if started, ok, _ := s.rankings.PeekOrAdd(value, job); ok {
		<-s.rankers
		return started, nil
	}
	go func() {
		job.run(s.Model, value, options)
		<-s.rankers
	}()
	return job, nil
}

type rankingJob struct {
	done    chan struct{}
	ranking ranking
	err     error
}

func (j *rankingJob) run(m *ensemble.Model, value ensemble.Filter, options ensemble.Options) {
	defer close(j.done)
	all, err := m.RankSubjects(value.Relation, value.Value, nil, options)
	j.ranking, j.err = ranking{value.Value, len(all), []subjectScore{}}, err
	for _, p := range all[:min(len(all), maxResults)] {
		s := subjectScore{Subject: p.Subject, Score: p.Score, Raw: p.Raw, Main: p.Main}
		if p.NarrowerThan != "" {
			s.Narrower = p.Value
		}
		j.ranking.Value, j.ranking.Subjects = cmp.Or(p.NarrowerThan, p.Value), append(j.ranking.Subjects, s)
	}
}
