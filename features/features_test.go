package features_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	graph "github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/classifier"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/facts"
	"github.com/triplescore/triplescore/features/opening"
	"github.com/triplescore/triplescore/features/prior"
	"github.com/triplescore/triplescore/features/semantic"
	"github.com/triplescore/triplescore/features/tfidf"
	"github.com/triplescore/triplescore/features/witness"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

// A world is the content of the input files. In kb, a line is "Subject: Value, Value".
type world struct{ sentences, kb, facts, vectors string }

func (w world) relation(t *testing.T) *features.Relation {
	dir := t.TempDir()
	folder, err := store.Lock(t.TempDir())
	testkit.Check(t, err)
	t.Cleanup(func() { folder.Close() })
	stage := func(name string, build func(*store.Writer) error) *store.Stage {
		s, err := folder.Stage(name, "", build)
		testkit.Check(t, err)
		return s
	}
	s := &features.Sources{Stages: folder}
	s.Index = corpus.Open(stage("index", func(out *store.Writer) error {
		return corpus.Build(out, corpus.Sources{Sentences: testkit.Write(t, dir, "s", w.sentences)}, nil)
	}))
	s.Graph = graph.Open(stage("facts", func(out *store.Writer) error {
		return graph.Build(out, graph.Sources{Facts: testkit.Write(t, dir, "f", w.facts)}, nil)
	}))
	s.Terms = features.OpenTerms(stage("terms", func(out *store.Writer) error { return features.BuildTerms(out, s.Index, nil) }))
	s.Words = features.OpenSpace(stage("words", func(out *store.Writer) error {
		return embedding.Import(out, testkit.Write(t, dir, "v", w.vectors+"the 0 0 1\n"), nil)
	}))
	var rows []data.Row
	for line := range strings.Lines(w.kb) {
		subject, values, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for value := range strings.SplitSeq(values, ", ") {
			rows = append(rows, data.Row{Triple: data.Triple{Subject: subject, Value: value}})
		}
	}
	kb, err := data.NewKBContent(rows, nil)
	testkit.Check(t, err)
	r, err := features.OpenRelation(s, "job", stage("kb", kb.Write), nil)
	testkit.Check(t, err)
	return r
}

// signals returns a function from a column to its numbers for the values.
func signals(t *testing.T, r *features.Relation, family features.Family, subject string, values ...string) func(string) []float64 {
	set, err := features.NewSet(r, []features.Family{family})
	testkit.Check(t, err)
	var group []*features.Value
	for _, name := range values {
		group = append(group, r.Value(name))
	}
	rows := set.Prepare(r.Subject(subject))(group)
	return func(name string) (column []float64) {
		j := slices.IndexFunc(set.Columns, func(c features.Column) bool { return c.Name == family.Name+"."+name })
		for _, row := range rows {
			column = append(column, row[j])
		}
		return column
	}
}

func check(t *testing.T, signal func(string) []float64, wants map[string][]float64) {
	t.Helper()
	for name, want := range wants {
		if got := signal(name); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// The counts are those of the example in Booth (2018), section 4.3: 15 and 4 witnesses.
func TestWitnessCounts(t *testing.T) {
	r := world{
		sentences: strings.Repeat("The director [G|he] , a director , spoke .\n", 15) + "[G|G] worked as an actor .\n" +
			strings.Repeat("[G|He] met actresses .\n", 3) + "[G|He] knew lighthouse keepers and a film maker .\n[H|H] is an actor .\n",
		kb: "G: Actor, Film Director\nH: Director",
	}.relation(t)
	ln := math.Log1p
	check(t, signals(t, r, witness.Family, "G", "Director", "Actor", "Film Director", "Lighthouse Keeper"), map[string][]float64{
		"tf": {15, 4, 1, 1}, "literal": {15, 1, 0, 0}, "binary": {1, 1, 1, 1},
		"tf.high": {15, 15, 15, 15}, "tf.low": {1, 1, 1, 1}, "tf.total": {20, 20, 20, 21},
		"tfidf":      {15 * math.Log(2), 4 * math.Log(4.0/3), math.Log(2), math.Log(4)},
		"loose":      {ln(15), ln(4), ln(16), ln(1)},
		"apposition": {ln(15), 0, ln(15), 0}, "role": {0, ln(1), 0, 0},
		"count.gap":    {ln(15) - ln(4), ln(4) - ln(15), ln(1) - ln(15), ln(1) - ln(15)},
		"binary.total": {3, 3, 3, 4},
	})
}

func TestOpeningAmongSentences(t *testing.T) {
	r := world{
		sentences: "[A|He] was a guest in France .\n" + strings.Repeat("Filler .\n", 20) +
			"[A|A] ( Polish : Aa ; born 1900 ) was a German-born American and Swiss poet .\n[A|He] died in Italy .\n",
		kb: "A: Germany, United States of America, Switzerland, Italy, France, Poland",
	}.relation(t)
	check(t, signals(t, r, opening.Family, "A", "Germany", "United States of America", "Switzerland", "Italy", "France", "Poland"), map[string][]float64{
		"defined": {0, 1, 1, 0, 0, 0}, "order": {0, 1, 0.5, 0, 0, 0}, "origin": {1, 0, 0, 0, 0, 1},
		"lead": {1, 1, 1, 1, 0, 1}, "omitted": {0, 0, 0, 1, 1, 0},
	})
}

// planted has sailors and bakers, whose texts and facts never name their job. X is a sailor by both.
func planted(t *testing.T) *features.Relation {
	w := world{
		sentences: "[X|X] ( born 1900 ) was a mariner on a ship at sea .\n",
		kb:        "X: Baker, Sailor\n", facts: "X\tlives\tPort\nX\ttrade\tBaker\n",
	}
	for i := range 200 {
		job, alias, words, home := "Sailor", "mariner", "ship at sea", "Port"
		if i%2 == 1 {
			job, alias, words, home = "Baker", "breadmaker", "oven with flour", "Mill"
		}
		w.sentences += fmt.Sprintf("[P%d|P] ( born 1900 ) was a %s .\n[P%[1]d|He] had a %[3]s .\n", i, alias, words)
		w.kb += fmt.Sprintf("P%d: %s\n", i, job)
		w.facts += fmt.Sprintf("P%d\tlives\t%s\nP%[1]d\ttrade\t%[3]s\n", i, home, job)
	}
	return w.relation(t)
}

func TestFamiliesLearnFromTheKnowledgeBase(t *testing.T) {
	r := planted(t)
	for _, c := range []struct {
		family features.Family
		signal string
	}{
		{tfidf.Family, "cosine"}, {tfidf.Family, "mle"}, {classifier.Words, "lift"}, {classifier.Context, "lift"},
		{witness.Family, "loose"}, // by the learned alias
		{facts.Paths, "logit"},    // although a fact restates the other value
	} {
		if got := signals(t, r, c.family, "X", "Sailor", "Baker")(c.signal); !(got[0] > got[1]+0.05) {
			t.Errorf("%s.%s: %v for Sailor and Baker", c.family.Name, c.signal, got)
		}
	}
	paths, err := facts.Paths.Open(r)
	testkit.Check(t, err)
	if clues := paths.Tell(r.Subject("X"), r.Value("Baker")); len(clues) > 0 {
		t.Errorf("a masked fact tells: %v", clues)
	}
	// X alone holds both, and must not learn that from itself.
	if got := signals(t, r, prior.Family, "X", "Sailor", "Baker")("general"); got[0] > 0.04 {
		t.Errorf("P(Sailor | Baker) is %v", got[0])
	}
}

func TestSemanticCapture(t *testing.T) {
	// Two clusters of eleven words, so each word's ten synonyms are the rest of its cluster.
	w := world{sentences: "[A|A] had a ship .\n", kb: "A: Sailor, Baker, Baker Sailor"}
	for i, word := range strings.Fields("sailor ship s2 s3 s4 s5 s6 s7 s8 s9 s10 baker b1 b2 b3 b4 b5 b6 b7 b8 b9 b10") {
		w.vectors += fmt.Sprintf("%s %d %d 0\n", word, 1-i/11, i/11)
	}
	r := w.relation(t)
	// The synonyms of "ship" and of "sailor" share nine words, and all 100 pairs have cosine 1. A
	// value of two words counts half.
	for model, want := range map[semantic.Model]float64{{}: 9, {Reduction: semantic.Raw}: 9, {Reduction: semantic.TFIDF}: 9, {Vectorial: true}: 100} {
		check(t, signals(t, r, model.Family("semantic"), "A", "Sailor", "Baker", "Baker Sailor", "Sailor Baker"),
			map[string][]float64{"witnesses": {want, 0, want / 2, want / 2}, "witnesses.high": {want, want, want, want}})
	}
}
