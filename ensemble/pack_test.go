package ensemble_test

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/testkit"
)

func pack(t *testing.T, model *ensemble.Model) string {
	path := filepath.Join(t.TempDir(), "pack")
	testkit.Check(t, model.Pack(t.Context(), path, nil, pipeline.Observer{}))
	return path
}

// newSubjects asks about the sample's articles, under names that the model does not know.
func newSubjects(t *testing.T) (requests []ensemble.Request) {
	held := map[string][]string{}
	for _, triple := range professions(t) {
		held[triple.Subject] = append(held[triple.Subject], triple.Value)
	}
	testkit.Check(t, corpus.ReadArticles(filepath.Join(dataDir, "articles.jsonl"), func(a corpus.Article) {
		proper, _ := data.SplitName(a.Title)
		requests = append(requests, ensemble.Request{
			Subject: proper + " (new)", Relation: "profession", Text: a.Text, Values: append(held[a.Title], "Rapper", "Radium Miner"),
		})
	}))
	return requests
}

func TestAPackScoresAsItsModelDoesWithoutTheEnsemble(t *testing.T) {
	full := load(t, modelDir)
	packed := load(t, pack(t, full))
	for _, scorer := range []string{"label-free", "ranker"} {
		for _, request := range newSubjects(t) {
			want, err := full.Score(request, ensemble.Options{Scorer: scorer})
			testkit.Check(t, err)
			got, err := packed.Score(request, ensemble.Options{Scorer: scorer})
			testkit.Check(t, err)
			for i := range want.Scores {
				if got.Scores[i] != want.Scores[i] {
					t.Fatalf("%s on %s: got %+v, want %+v", scorer, request.Subject, got.Scores[i], want.Scores[i])
				}
			}
		}
	}
}

func TestAPackedEnsembleIsCloseToTheFullOne(t *testing.T) {
	full := load(t, modelDir)
	packed := load(t, pack(t, full))
	var distance, count float64
	for _, request := range newSubjects(t) {
		request.Explain = true
		want, err := full.Score(request, ensemble.Options{})
		testkit.Check(t, err)
		got, err := packed.Score(request, ensemble.Options{})
		testkit.Check(t, err)
		for i, s := range got.Scores {
			distance, count = distance+math.Abs(s.Raw-want.Scores[i].Raw), count+1
			if e := s.Explanation; e.Scorer != "ensemble" || e.WitnessCount != want.Scores[i].Explanation.WitnessCount {
				t.Errorf("got %+v, want %+v", e, want.Scores[i].Explanation)
			}
		}
	}
	if !(distance/count < 0.5) {
		t.Errorf("the unrounded scores differ by %.2f on average", distance/count)
	}
}

func TestAPackNamesNoSubject(t *testing.T) {
	archive, err := zip.OpenReader(pack(t, load(t, modelDir)))
	testkit.Check(t, err)
	defer archive.Close()
	var all strings.Builder
	for _, member := range archive.File {
		content, err := fs.ReadFile(archive, member.Name)
		testkit.Check(t, err)
		all.WriteString(strings.ToLower(string(content)))
	}
	for _, triple := range professions(t) {
		if strings.Contains(all.String(), strings.ToLower(triple.Subject)) {
			t.Fatalf("the pack names %s", triple.Subject)
		}
	}
	if !strings.Contains(all.String(), "film director") {
		t.Error("the search does not even find a value")
	}
}

func TestAStoppedPackLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := testkit.Write(t, dir, "pack", "old")
	ctx, stop := context.WithCancel(t.Context())
	stop()
	err := load(t, modelDir).Pack(ctx, path, nil, pipeline.Observer{})
	if entries, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || testkit.Read(t, path) != "old" || len(entries) != 1 {
		t.Errorf("got %v and the files %v", err, entries)
	}
}
