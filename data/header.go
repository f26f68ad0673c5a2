package data

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/rdf"
)

// Known is what, beside a table's own rows, tells its data from a header. Any part may be absent.
type Known struct {
	Relation string
	// Subject and Value report whether a name, as it was typed, is one.
	Subject, Value func(typed string) bool
	// Tables are others that may have the same names.
	Tables []*Table
}

const (
	maxHeadingRows = 5
	skippedHeader  = "skipped a header or title"
)

type headingRow struct {
	// fault is what is wrong with the row as data.
	fault error
	// alone says that it has one cell where data has more.
	alone bool
	// headsNumbers says that it has a word where the next row has a number.
	headsNumbers bool
}

// endsInScore tells a row that was typed with spaces from a title.
var endsInScore = regexp.MustCompile(`^[^\t,;]* [0-7]\s*$`)

func mayBeHeading(r record, place int, isLast bool) bool {
	// It takes more to believe in a header that heads nothing.
	if isLast && (!namesColumn(r.cell(0)) || !namesColumn(r.cell(1))) {
		return false
	}
	return place < maxHeadingRows && !r.hasNumber() && !endsInScore.MatchString(r.line) && !rdf.IsIRI(r.cell(1))
}

func newHeadingRow(r, below record, kind Kind, fault error) headingRow {
	third := r.cell(2)
	return headingRow{
		fault:        fault,
		alone:        len(r.cells) == 1 && kind != List,
		headsNumbers: third != "" && third[0]-'0' > 9 && (below.hasNumber() || kind == Scored || kind == Votes),
	}
}

// SkipHeader removes a header and the titles above it. A row is data unless something shows
// otherwise, so one with a new subject and a new value stays. It also refuses a table of
// subject, predicate and object.
func (t *Table) SkipHeader(k Known) error {
	skip := t.headingRows(k)
	for _, row := range t.Rows[:skip] {
		t.note(row.Position, skippedHeader, row.words())
	}
	if skip < len(t.heading) && !t.isData(skip, k) {
		t.note(t.Rows[skip].Position, "took a first row with new names as data; remove it if it is a header", t.Rows[skip].words())
	}
	t.Rows, t.thirds = t.Rows[skip:], t.thirds[skip:]
	err := t.checkPredicates(k)
	for _, h := range t.heading[skip:] {
		err = cmp.Or(err, h.fault)
	}
	t.heading, t.thirds = nil, nil
	return err
}

// headingRows counts the rows up to the header or, without one, the titles.
func (t *Table) headingRows(k Known) (titles int) {
	for i, h := range t.heading {
		switch {
		case t.isHeader(i, k):
			return i + 1
		case t.isData(i, k):
			return titles
		case h.alone && titles == i:
			titles++
		}
	}
	return titles
}

func (r Row) words() string { return strings.TrimSpace(r.Subject + " " + r.Value) }

func (t *Table) isHeader(i int, k Known) bool {
	row := t.Rows[i]
	value := Fold(row.Value)
	// A large corpus has an article called Person, so such a name proves no subject.
	if value == "value" || value != "" && value == Fold(k.Relation) || namesColumn(row.Subject) && !ask(k.Value, row.Value) {
		return !t.heading[i].alone && !t.isRepeated(i, k)
	}
	return (t.heading[i].headsNumbers || namesValues(row.Value, k.Relation)) && !t.isData(i, k)
}

func (t *Table) isData(i int, k Known) bool {
	return ask(k.Subject, t.Rows[i].Subject) || ask(k.Value, t.Rows[i].Value) || t.isRepeated(i, k)
}

func ask(knows func(string) bool, name string) bool { return knows != nil && name != "" && knows(name) }

// isRepeated reports whether a name of row i is in a later row, or in the data of another table.
func (t *Table) isRepeated(i int, k Known) bool {
	names := t.Rows[i].Fold()
	has := func(name string) bool { return name != "" && (name == names.Subject || name == names.Value) }
	holds := func(r Row) bool { return has(Fold(r.Value)) || has(Fold(r.Subject)) }
	return slices.ContainsFunc(t.Rows[i+1:], holds) || slices.ContainsFunc(k.Tables, func(other *Table) bool {
		first := slices.IndexFunc(other.heading, func(h headingRow) bool { return !h.alone })
		return other != t && slices.ContainsFunc(other.Rows[first+1:], holds)
	})
}

// factsLayout finds the header of a table of facts, and the titles above it. It returns the
// number of those lines, the columns of subject, predicate and object, and the most cells of a row.
func factsLayout(sample []record) (heading int, columns [3]int, width int) {
	inOrder := [3]int{0, 1, 2}
	first := slices.IndexFunc(sample, func(r record) bool { return len(r.cells) > 1 })
	if first < 0 || first >= maxHeadingRows {
		return 0, inOrder, len(columns)
	}
	cells := sample[first].cells
	for i, role := range [...]string{"subject", "predicate", "object"} {
		columns[i] = slices.IndexFunc(cells, func(cell string) bool { return Fold(strings.TrimPrefix(cell, "?")) == role })
	}
	if !slices.Contains(columns[:], -1) {
		return first + 1, columns, len(cells)
	}
	if slices.ContainsFunc(cells, func(cell string) bool { return !namesColumn(cell) && !strings.HasPrefix(cell, "?") }) {
		return 0, inOrder, len(columns)
	}
	return first + 1, inOrder, len(columns)
}

// columnList has the words that head a column of values and, after an empty line, those that
// head other columns, and which may well be values: "Actor", "Country".
//
//go:embed columns.txt
var columnList string

var (
	columnWords = strings.Fields(columnList)
	valueWords  = strings.Fields(strings.Split(columnList, "\n\n")[0])
	nameWord    = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
)

// namesColumn reports whether a cell has only words that head columns.
func namesColumn(cell string) bool { return consistsOf(cell, columnWords) }

// namesValues is namesColumn for the column of a relation's values.
func namesValues(cell, relation string) bool {
	return consistsOf(cell, slices.Concat(valueWords, strings.Fields(Fold(relation))))
}

func consistsOf(cell string, nouns []string) bool {
	words := nameWord.FindAllString(cell, -1)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		word = strings.ToLower(word)
		return !slices.ContainsFunc(nouns, func(noun string) bool { return word == noun || word == language.English().Plural(noun) })
	})
}

// predicate is a property of Wikidata, a prefixed name, or an IRI that ends in lower case in a vocabulary.
var predicate = regexp.MustCompile(`^<?(.*[/:])?P\d+>?$|^[a-z]+:[a-z]\w+$|/(ontology/|property/|schema\.org/|.*#)[a-z]\w+>?$`)

// checkPredicates refuses rows that all have text in a third column, and a predicate in the second.
func (t *Table) checkPredicates(k Known) error {
	if len(t.thirds) == 0 {
		return nil
	}
	first, rows := t.Rows[0], t.Rows[:len(t.thirds)]
	predicates, sameSecond, sameThird := 0, true, true
	for i, row := range rows {
		if _, err := parseNumber(t.thirds[i]); err == nil || t.thirds[i] == "" {
			return nil
		}
		if Fold(row.Value) == Fold(k.Relation) {
			first, predicates = row, len(rows)
		} else if predicate.MatchString(cmp.Or(row.ValueID, row.Value)) {
			predicates++
		}
		sameSecond, sameThird = sameSecond && row.Value == rows[0].Value, sameThird && t.thirds[i] == t.thirds[0]
	}
	if (2*predicates > len(rows) || sameSecond && !sameThird) && !ask(k.Value, first.Value) {
		return first.Errorf("the second column holds a predicate, %q; this table has just subject and value, so take that column out", first.Value)
	}
	return nil
}
