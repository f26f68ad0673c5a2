package dumps

import (
	"bytes"
	"cmp"
	"errors"
	"unicode"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/join"
	"github.com/triplescore/triplescore/data/rdf"
)

// The kinds of record about a title.
const (
	isArticle kind = iota
	// isRedirect goes on with its target, and hasRedirect with a title that leads here.
	isRedirect
	hasRedirect
	namesSubject
	// standsForSubject marks the target of a redirect that names a subject.
	standsForSubject
	// namesValue is also kept under phraseKey of each phrase for a value.
	namesValue
)

func phraseKey(phrase string) string { return "\t" + data.Fold(phrase) }

// pageTitle is the title that a link leads to. Its first letter has no case.
func pageTitle(target string) string {
	target = data.Tidy(target)
	if first, size := utf8.DecodeRuneInString(target); unicode.IsLower(first) {
		return string(unicode.ToUpper(first)) + target[size:]
	}
	return target
}

// appendPageTitle takes an escaped target, and allocates nothing for the usual one.
func appendPageTitle(out, target []byte) []byte {
	last := byte(' ')
	for _, b := range target {
		if b >= utf8.RuneSelf || b == '_' || b == '\\' || b == ' ' && last == ' ' {
			last = ' '
			break
		}
		last = b
	}
	if last == ' ' {
		return append(out, pageTitle(unescape(target))...)
	}
	return append(append(out, byte(unicode.ToUpper(rune(target[0])))), target[1:]...)
}

func (w *worker) addRedirect(title, target string) {
	if title, target = tidyName(title), pageTitle(tidyName(target)); title != "" && target != "" && title != target {
		w.redirects++
		w.add(w.titleWriter, title, isRedirect, target)
		w.add(w.titleWriter, target, hasRedirect, title)
	}
}

// addValuePhrase keeps the links with these words from becoming mentions.
func (w *worker) addValuePhrase(phrase string) {
	proper, _ := data.SplitName(phrase)
	w.add(w.titleWriter, phraseKey(proper), namesValue)
}

// A page is what is known of a title.
type page struct {
	article, subject, standsForSubject, value bool
	// target is set for a redirect.
	target []byte
}

func (p *page) note(record []byte) {
	switch kind(record[0]) {
	case isArticle:
		p.article = true
	case isRedirect:
		p.target = record[1:]
	case namesSubject:
		p.subject = true
	case standsForSubject:
		p.standsForSubject = true
	case namesValue:
		p.value = true
	}
}

func findPage(titles *join.Table, title []byte) (p page) {
	for record := range titles.Values(title) {
		p.note(record)
	}
	return p
}

// maxRedirects ends a loop of redirects.
const maxRedirects = 4

// mentioned is the subject that a link is a mention of, or "". A mention is one token to the
// scorer, so a link that leads to a value or is worded like one stays words.
func (w *worker) mentioned(titles *join.Table, target, words []byte) string {
	if w.report.Subjects == 0 || len(bytes.TrimSpace(words)) == 0 {
		return ""
	}
	w.key = appendPageTitle(w.key[:0], target)
	title := w.key
	p := findPage(titles, title)
	for hops := 0; p.target != nil && !p.article && !p.value && hops < maxRedirects; hops++ {
		title = p.target
		p = findPage(titles, title)
	}
	if !p.subject && !p.standsForSubject || p.value || findPage(titles, []byte(phraseKey(unescape(words)))).value {
		return ""
	}
	return string(title)
}

func (j *job) eachSubjectPage(visit func(page)) error {
	return j.titles.Each(j.ctx, j.Meter, "join titles", func(_ []byte, records [][]byte) error {
		var p page
		for _, record := range records {
			p.note(record)
		}
		if p.subject {
			visit(p)
		}
		return nil
	})
}

// titleTable joins articles, redirects, subjects and values by title.
func (j *job) titleTable() (*join.Table, error) {
	w := j.workers[0]
	err := j.eachSubjectPage(func(p page) {
		if j.report.Subjects++; p.target != nil && !p.article {
			w.add(w.titleWriter, string(p.target), standsForSubject)
		}
	})
	if err = cmp.Or(err, j.flush()); err != nil {
		return nil, err
	}
	titles, err := j.titles.Table(j.ctx, j.Meter, "index titles")
	if err != nil {
		return nil, err
	}
	err = j.eachSubjectPage(func(p page) {
		if p.article || p.target != nil && findPage(titles, p.target).article {
			j.report.SubjectsWithArticle++
		}
	})
	if err != nil {
		return nil, errors.Join(err, titles.Close())
	}
	return titles, nil
}

// addKeptRelations notes the subjects and values of the relations that the folder has already.
func (j *job) addKeptRelations() error {
	w := j.workers[0]
	for _, path := range j.folder.keptTables(".kb", j.Relations) {
		err := j.eachKeptRow(path, func(row data.Row) {
			w.add(w.titleWriter, data.Tidy(rdf.Identifier(row.Subject)), namesSubject)
			w.add(w.titleWriter, pageTitle(rdf.Identifier(row.Value)), namesValue)
			w.addValuePhrase(rdf.Identifier(row.Value))
		})
		if err != nil {
			return err
		}
	}
	for _, path := range j.folder.keptTables(".aliases", j.Relations) {
		if err := j.eachKeptRow(path, func(row data.Row) { w.addValuePhrase(row.Value) }); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) eachKeptRow(path string, visit func(data.Row)) error {
	return withTable(path, func(table *data.TableReader) error {
		if err := table.SkipHeader(data.Known{Relation: data.RelationOf(path)}); err != nil {
			return err
		}
		return j.eachRow(table, visit)
	})
}
