package synthetic

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

const tinyScale = 0.001

func generate(t *testing.T, scale float64, seed uint64) string {
	t.Helper()
	dir := t.TempDir()
	testkit.Check(t, Generate(dir, scale, seed))
	return dir
}

func checkNear(t *testing.T, what string, got int, want, tolerance float64) {
	t.Helper()
	if math.Abs(float64(got)-want) > tolerance*want {
		t.Errorf("%s: got %d, want about %.0f", what, got, want)
	}
}

func index(t *testing.T, dir string) *corpus.Index {
	t.Helper()
	stage, err := testkit.Stage(t, func(w *store.Writer) error {
		return corpus.Build(w, corpus.Sources{Sentences: filepath.Join(dir, "wiki-sentences")}, nil)
	})
	testkit.Check(t, err)
	return corpus.Open(stage)
}

func TestOnlyTheSeedDecidesTheBytes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := generate(t, 3*tinyScale, 1) // more blocks than one thread makes in a round
	runtime.GOMAXPROCS(3)
	together, reseeded := generate(t, 3*tinyScale, 1), generate(t, 3*tinyScale, 2)
	entries, err := os.ReadDir(alone)
	testkit.Check(t, err)
	for _, entry := range entries {
		content := testkit.Read(t, alone, entry.Name())
		if content != testkit.Read(t, together, entry.Name()) {
			t.Errorf("%s depends on the number of threads", entry.Name())
		}
		if content == testkit.Read(t, reseeded, entry.Name()) {
			t.Errorf("%s ignores the seed", entry.Name())
		}
	}
}

func TestVocabularyGrowsByHeapsLaw(t *testing.T) {
	small, large := index(t, generate(t, tinyScale, 1)).Summary, index(t, generate(t, 4*tinyScale, 1)).Summary
	exponent := math.Log(float64(large.Vocabulary)/float64(small.Vocabulary)) / math.Log(4)
	full := float64(large.Vocabulary) * math.Pow(4*tinyScale, -exponent)
	if exponent < 0.5 || exponent > 0.7 || full < 1.5e6 || full > 6e6 {
		t.Errorf("the exponent is %.2f, which leads to %.0f types at full size", exponent, full)
	}
}

func TestSentenceCountsAtFullSize(t *testing.T) {
	counts, total := sentenceCounts(fullPersons, fullSentences), 0
	for _, count := range counts {
		total += count
	}
	checkNear(t, "sentences", total, fullSentences, 0.001)
	checkNear(t, "fewest mentions", slices.Min(counts), 3, 0)
	checkNear(t, "most mentions", int(float64(slices.Max(counts))*(1+guestShare)), 68_000, 0.01)
}

func TestTheProductReadsTheFolder(t *testing.T) {
	const scale = 2 * tinyScale
	dir := generate(t, scale, 1)
	folder, err := data.FindFolder(dir, data.Files{})
	testkit.Check(t, err)
	checkNear(t, "relations", len(folder.Relations), relationCount, 0)
	checkNear(t, "bytes", int(data.Size(folder.Sentences)), 4.4e9*scale, 0.05)
	text := index(t, dir)
	checkNear(t, "sentences", text.Summary.Sentences, fullSentences*scale, 0.01)
	checkNear(t, "entities", text.Summary.Entities, fullPersons*scale, 0)
	if text.Summary.Skipped != (corpus.Skipped{}) {
		t.Errorf("skipped %+v", text.Summary.Skipped)
	}
	for _, relation := range folder.Relations {
		kb, err := data.ReadTable(relation.KB, data.Pairs)
		testkit.Check(t, err)
		checkNear(t, relation.KB, len(kb.Rows), map[string]float64{"profession": 500e3, "nationality": 318e3}[relation.Name]*scale, 0.1)
		judged, err := data.ReadTable(relation.Train, data.Scored)
		testkit.Check(t, err)
		for _, row := range slices.Concat(kb.Rows, judged.Rows) {
			if mentions, _ := text.Sizes(row.Subject); mentions < minSentences {
				t.Fatalf("%s has %d sentences", row.Subject, mentions)
			}
		}
	}
	_, err = testkit.Stage(t, func(w *store.Writer) error {
		return facts.Build(w, facts.Sources{Persons: folder.Persons, Facts: folder.Facts}, nil)
	})
	testkit.Check(t, err)
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	for _, scale := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		testkit.Fails(t, Generate(dir, scale, 1), "scale")
	}
	testkit.Write(t, dir, "notes", "mine")
	testkit.Fails(t, Generate(dir, tinyScale, 1), "not empty")
}
