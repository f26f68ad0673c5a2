package salience

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data/document"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/features"
)

type noVectors struct{}

func (noVectors) Direction([]string) []float32                    { return nil }
func (noVectors) Of(*features.Document, document.Token) []float32 { return nil }

func signals(name, article string, names ...string) [][]float64 {
	reader, values := features.NewReader(document.NoCorpus{In: language.Detect(article)}, noVectors{}).Listing(names)
	rows := features.NewRows(len(values), len(columns))
	prepare(reader.Read(name, article))(values, rows)
	return rows
}

func TestSignalsPutValuesInOrder(t *testing.T) {
	for _, c := range []struct {
		why, name, article string
		signal             int
		falling            []string
	}{
		{"past the first sentence", "Low Tide", "Low Tide is a 2003 film. It stars Una Roe, Ian Poe and Ada Doe.", order, []string{"Una Roe", "Ian Poe", "Ada Doe", "Eve Moe"}},
		{"an origin comes late", "Ann Roe", "Ann Roe is a German-born French poet.", order, []string{"France", "Germany", "Peru"}},
		{"what stands before the verb comes late", "Ann Roe", "Ann Roe (Russian: Anna Ro) is a French poet.", order, []string{"France", "Russia"}},
		{"the surer name wins", "Ann Roe", "Ann Roe is an English poet.", order, []string{"England", "United Kingdom"}},
		{"in Spanish", "Ana Roa", "Ana Roa es una escritora y pintora de la ciudad de Lima.", order, []string{"Escritor", "Pintor", "Actor"}},
		{"repeated", "Ann Roe", "Ann Roe is a teacher and poet. She was the best poet of her day, a poet to the end.", count, []string{"Poet", "Teacher", "Nurse"}},
		{"not named", "Ann Roe", "Ann Roe wrote sonnets, odes and other verse.", similar, []string{"Poet", "Plumber"}},
		{"beyond the name", "Ann Roe", "Ann Roe is a nurse and guitarist who plays bass and drums in a rock band.", support, []string{"Guitarist", "Nurse"}},
		{"the title alone", "Ann Roe (footballer)", "", title, []string{"Soccer Player", "Chemist"}},
	} {
		rows := signals(c.name, c.article, c.falling...)
		for i := 1; i < len(rows); i++ {
			if rows[i-1][c.signal] <= rows[i][c.signal] {
				t.Errorf("%s: %s has %v, and %s %v", c.why, c.falling[i-1], rows[i-1][c.signal], c.falling[i], rows[i][c.signal])
			}
		}
	}
}

func TestRivalsBefore(t *testing.T) {
	got := rivalsBefore([]float64{nowhere, 100, 0, 100, nowhere, 300})
	if want := []float64{2.25, 1, 0, 1, 2.25, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnyTextGivesFiniteSignals(t *testing.T) {
	for _, article := range []string{"", "...", "is", "Ann Roe is", "詩人です。", strings.Repeat("poet ", 5000)} {
		for _, row := range signals("Ann Roe", article, "Poet", "?", "the") {
			if slices.ContainsFunc(row, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
				t.Errorf("%.20q gives %v", article, row)
			}
		}
	}
}

func BenchmarkLead(b *testing.B) {
	article := "Ann Roe (born 3 May 1950) is an English poet, novelist and teacher. " + strings.Repeat("Her verse about northern rivers won several prizes, and she lectured widely on translation. ", 5)
	for b.Loop() {
		signals("Ann Roe", article, "Poet", "Novelist", "Teacher", "Translator")
	}
}
