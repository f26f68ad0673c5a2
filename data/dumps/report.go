package dumps

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/triplescore/triplescore/data"
)

// A Report says what an import kept and skipped.
type Report struct {
	Language  string           `json:"language"`
	Inputs    []Input          `json:"inputs"`
	Relations []RelationReport `json:"relations,omitempty"`
	Facts     int              `json:"facts"`
	Articles  int              `json:"articles"`
	Redirects int              `json:"redirects"`
	// Mentions are those of the Links that lead to a subject.
	Links    int `json:"links"`
	Mentions int `json:"mentions"`
	// Subjects counts those of all the folder's relations, if articles were imported.
	Subjects            int       `json:"subjects"`
	SubjectsWithArticle int       `json:"subjects_with_article"`
	Skipped             []Skipped `json:"skipped,omitempty"`
	// Excerpts are the archives that hold only the start of a dump.
	Excerpts []string `json:"excerpts,omitempty"`
	// Written are the names of the new files, and Spared the paths of the user's own that stand in the place of others.
	Written []string `json:"written,omitempty"`
	Spared  []string `json:"spared,omitempty"`
	// Removed are the names of an earlier import's files for which this one has no content.
	Removed []string `json:"removed,omitempty"`
	// HasText says whether the folder now has articles or sentences.
	HasText bool `json:"has_text"`
	// Properties is set when no relation was asked for.
	Properties []Property `json:"properties,omitempty"`

	records   int
	fileFault error
}

// An Input is a file that was read.
type Input struct {
	Path   string `json:"path"`
	Format string `json:"format"`
	// Subject is the variable of an export that was taken for it.
	Subject string `json:"subject,omitempty"`
	Records int    `json:"records"`
}

// A RelationReport counts what a relation's files hold.
type RelationReport struct {
	Relation
	Triples  int `json:"triples"`
	Subjects int `json:"subjects"`
	Values   int `json:"values"`
	// Unlabelled values are named by their id.
	Unlabelled int `json:"unlabelled"`
	Aliases    int `json:"aliases"`
	Votes      int `json:"votes"`
}

// Skipped counts what was left out for one reason.
type Skipped struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	// First is the place and fault of the first bad record.
	First string `json:"first,omitempty"`
}

type reason int

const (
	badRecord reason = iota
	deprecatedValue
	unknownValue
	absentValue
	literalValue
	intermediateValue
	unlinkedSubject
	crowdedSubject
	otherStatement
	wordlikeAlias
	otherNamespace
	sectionRedirect
	emptyArticle
	overlongArticle
	reasons
)

var reasonTexts = [reasons]string{
	badRecord:         "bad lines or records",
	deprecatedValue:   "deprecated values",
	unknownValue:      "unknown values",
	absentValue:       "absent values",
	literalValue:      "values that are no entity, or in another language",
	intermediateValue: "statements with an intermediate node",
	unlinkedSubject:   "subjects without a sitelink",
	crowdedSubject:    "subjects with more values than the limit",
	otherStatement:    "other statements that are deprecated or link no two entities",
	wordlikeAlias:     "aliases that could be a common word",
	otherNamespace:    "pages and records that are no article",
	sectionRedirect:   "redirects to a section",
	emptyArticle:      "articles without text",
	overlongArticle:   "articles longer than the limit",
}

// A tally is what a worker has counted since it last committed.
type tally struct {
	records, articles, redirects, links, mentions int
	skipped                                       [reasons]int
	firstFault                                    error
}

func (t *tally) fault(err error) {
	t.skipped[badRecord]++
	t.firstFault = cmp.Or(t.firstFault, err)
}

func (r *Report) add(t *tally) {
	r.records += t.records
	r.Articles += t.articles
	r.Redirects += t.redirects
	r.Links += t.links
	r.Mentions += t.mentions
	r.fileFault = cmp.Or(r.fileFault, t.firstFault)
	for why, count := range t.skipped {
		if count == 0 {
			continue
		}
		if s := r.skip(reasonTexts[why], count); reason(why) == badRecord && s.First == "" {
			s.First = data.Printable(t.firstFault.Error())
		}
	}
	*t = tally{}
}

func (r *Report) skip(why string, count int) *Skipped {
	for i := range r.Skipped {
		if s := &r.Skipped[i]; s.Reason == why {
			s.Count += count
			return s
		}
	}
	r.Skipped = append(r.Skipped, Skipped{Reason: why, Count: count})
	return &r.Skipped[len(r.Skipped)-1]
}

// ErrNoTriples says that none of the relations is in the files.
var ErrNoTriples = errors.New("no subject has a value")

// skipSummary goes with an error, since it may hold the cause.
func (r *Report) skipSummary() (summary string) {
	for _, s := range r.Skipped {
		if s.Reason != reasonTexts[otherStatement] {
			summary += fmt.Sprintf("; skipped %s: %d", s.Reason, s.Count)
		}
	}
	return summary
}
