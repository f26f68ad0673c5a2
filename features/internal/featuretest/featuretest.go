// Package featuretest makes small relations for the tests of the feature families.
package featuretest

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

// A World is the content of the input files. In KB, a line is "Subject: Value, Value".
type World struct{ Sentences, Articles, KB, Facts, Vectors string }

// A Relation is a world's, with the folder that its stages are built in.
type Relation struct {
	*knowledge.Relation
	t      *testing.T
	folder *store.Folder
}

// Relation builds what all families share.
func (w World) Relation(t *testing.T) Relation {
	dir := t.TempDir()
	folder, err := store.Lock(t.TempDir())
	testkit.Check(t, err)
	t.Cleanup(func() { folder.Close() })
	stage := func(name string, build func(*store.Writer) error) *store.Stage {
		s, err := folder.Build(store.Spec{Name: name}, build)
		testkit.Check(t, err)
		return s
	}
	index := corpus.Open(stage(knowledge.IndexStage, func(out *store.Writer) error {
		if w.Articles != "" {
			return corpus.Build(out, corpus.Sources{Articles: []string{testkit.Write(t, dir, "a", w.Articles)}}, nil)
		}
		return corpus.Build(out, corpus.Sources{Sentences: testkit.Write(t, dir, "s", w.Sentences)}, nil)
	}))
	stage(knowledge.FactsStage, func(out *store.Writer) error {
		return facts.Build(out, facts.Sources{Facts: testkit.Write(t, dir, "f", w.Facts)}, nil)
	})
	stage(knowledge.TermsStage, func(out *store.Writer) error { return knowledge.BuildTerms(out, index, nil) })
	if w.Vectors != "" {
		stage(knowledge.WordsStage, func(out *store.Writer) error {
			return embedding.Import(out, testkit.Write(t, dir, "v", w.Vectors+"the 0 0 1\n"), nil)
		})
	}
	var rows []data.Row
	for line := range strings.Lines(w.KB) {
		subject, values, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for value := range strings.SplitSeq(values, ", ") {
			rows = append(rows, data.Row{Triple: data.Triple{Subject: subject, Value: value}})
		}
	}
	kb, err := data.NewKBContent(rows, nil)
	testkit.Check(t, err)
	stage(knowledge.KBSpec("job", kb).Name, kb.Write)
	r, err := knowledge.FitRelation(knowledge.OpenResources(folder, 0), "job", nil, folder)
	testkit.Check(t, err)
	return Relation{r, t, folder}
}

// Open fits and loads a family.
func (r Relation) Open(family knowledge.Family) features.Family {
	testkit.Check(r.t, family.Fit(r.Relation, r.folder))
	return family.Open(r.Relation)
}

// Signals returns a family's columns for some values of a subject.
func (r Relation) Signals(family knowledge.Family, subject string, values ...string) Columns {
	var group []*features.Value
	for _, name := range values {
		group = append(group, r.Value(name))
	}
	return Extract(r.t, r.Open(family), r.Subject(subject), group)
}

// Columns holds signals by their names within their family.
type Columns map[string][]float64

// Extract computes a family's signals.
func Extract(t *testing.T, family features.Family, s *features.Subject, group []*features.Value) Columns {
	set, err := features.NewSet(family)
	testkit.Check(t, err)
	columns := Columns{}
	for _, row := range set.Prepare(s)(group) {
		for j, c := range set.Columns {
			name := strings.TrimPrefix(c.Name, family.Name+".")
			columns[name] = append(columns[name], row[j])
		}
	}
	return columns
}

// Check compares the columns that are wanted.
func (c Columns) Check(t *testing.T, wants Columns) {
	t.Helper()
	for name, want := range wants {
		if !floats.EqualApprox(c[name], want, 1e-5) {
			t.Errorf("%s: got %v, want %v", name, c[name], want)
		}
	}
}

// CheckFirstWins wants a signal to be clearly higher for the first of two values.
func (c Columns) CheckFirstWins(t *testing.T, name string) {
	t.Helper()
	if !(c[name][0] > c[name][1]+0.05) {
		t.Errorf("%s: got %v", name, c[name])
	}
}

// Planted has sailors and bakers, whose texts and facts never name their job. X is a sailor by both.
func Planted(t *testing.T) Relation {
	w := World{
		Sentences: "[X|X] ( born 1900 ) was a mariner on a ship at sea .\n",
		KB:        "X: Baker, Sailor\n", Facts: "X\tlives\tPort\nX\ttrade\tBaker\n",
	}
	for i := range 200 {
		job, alias, words, home := "Sailor", "mariner", "ship at sea", "Port"
		if i%2 == 1 {
			job, alias, words, home = "Baker", "breadmaker", "oven with flour", "Mill"
		}
		w.Sentences += fmt.Sprintf("[P%d|P] ( born 1900 ) was a %s .\n[P%[1]d|He] had a %[3]s .\n", i, alias, words)
		w.KB += fmt.Sprintf("P%d: %s\n", i, job)
		w.Facts += fmt.Sprintf("P%d\tlives\t%s\nP%[1]d\ttrade\t%[3]s\n", i, home, job)
	}
	return w.Relation(t)
}
