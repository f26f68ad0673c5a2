package ensemble

import (
	"cmp"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/text"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features/knowledge"
)

// An Entry is a subject or a value of a knowledge base.
type Entry struct {
	Name    string
	Triples int
	// Sentences counts those about a subject.
	Sentences int
}

// Entries lists a relation's subjects and values, in order of name.
func (m *Model) Entries(relation string) (subjects, values []Entry, err error) {
	err = m.with(relation, func(r *knowledge.Relation) error {
		subjects, values = make([]Entry, r.KB.Subjects.Len()), make([]Entry, r.KB.Values.Len())
		for i := range subjects {
			name := r.KB.Subjects.At(i)
			mentions, article := r.Index.Sizes(name)
			subjects[i] = Entry{name, len(r.KB.Held(i)), max(mentions, article)}
		}
		for i := range values {
			values[i] = Entry{Name: r.KB.Values.At(i), Triples: len(r.KB.Holders(i))}
		}
		return nil
	})
	return subjects, values, err
}

// A Description is what a model holds about a subject, without any score.
type Description struct {
	Subject string `json:"subject"`
	// Lead is the start of its article or, without one, some sentences that mention it.
	Lead string `json:"lead"`
	// Values are those in the knowledge base, in order of name.
	Values []string `json:"values"`
}

// A lead ends with the sentence that takes it past leadBytes, and is cut at maxLeadBytes.
const leadBytes, maxLeadBytes = 400, 2000

// Describe returns a subject's lead and values. Its errors are those of RankValues.
func (m *Model) Describe(relation, subject string) (d Description, err error) {
	err = m.withQuery(relation, Options{}, func(q query) error {
		rows, err := q.ask(subject, nil, false)
		if err != nil {
			return err
		}
		d.Subject, d.Lead = rows[0].Subject, lead(q.subject(rows[0].Subject).Document())
		for _, row := range rows {
			d.Values = append(d.Values, row.Value)
		}
		return nil
	})
	return d, err
}

func lead(d *document.Document) (lead string) {
	sentences := d.Article
	if len(sentences) == 0 {
		sentences = d.Mentions
	}
	for i := 0; i < len(sentences) && len(lead) < leadBytes; i++ {
		plain, _ := text.Plain(d.Written(sentences[i]))
		lead = strings.TrimSpace(lead + " " + strings.TrimSpace(plain))
	}
	if len(lead) > maxLeadBytes {
		return strings.ToValidUTF8(lead[:maxLeadBytes], "") + "…"
	}
	return lead
}

// Resolve returns rows with the names that the model uses for their spellings and ids.
func (m *Model) Resolve(relation string, rows []data.Row) (resolved []data.Row, err error) {
	err = m.with(relation, func(r *knowledge.Relation) error {
		resolved, err = pipeline.NewResolver(r, nil).Rows(rows)
		return err
	})
	return resolved, err
}

// ID is equal for models of equal content. The built-in model has none.
func (m *Model) ID() (id string) {
	_ = m.read(func() error {
		id = string(m.published.Digest)
		return nil
	})
	return id
}

// TrainedWith returns settings that train the model again. The folders are those of given, as are the
// files that it names, and whatever a model of format 1 does not record.
func (m *Model) TrainedWith(given Settings) (s Settings, err error) {
	if m.header.Packed {
		return s, ErrPacked
	}
	err = m.read(func() error {
		s = given
		if h := m.header; m.settings == nil {
			s.Seed, s.Target, s.Mapping, s.Clip.Low, s.Clip.High = h.Seed, h.Target, h.Mapping, h.Clip[0], h.Clip[1]
		} else {
			s = m.settings()
			s.Data, s.Model, s.Files = given.Data, given.Model, cmp.Or(given.Files, s.Files)
		}
		return nil
	})
	return s, err
}
