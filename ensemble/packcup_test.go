package ensemble

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/corpus"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/internal/group"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

// TestPackOnTheCup measures a model and its pack on the judged persons who have an article, with both
// fitted on the judgments of the other folds. It logs the table of docs/results.md.
func TestPackOnTheCup(t *testing.T) {
	const folds = 5
	settings := Defaults()
	if settings.Data, settings.Model = testkit.Shared(t, "cup"), os.Getenv("TRIPLESCORE_CUP_MODEL"); settings.Model == "" {
		t.Skip("set TRIPLESCORE_CUP_MODEL to the folder of a model of the Cup")
	}
	articles := map[string]string{}
	testkit.Check(t, corpus.ReadArticles(filepath.Join(settings.Data, "articles.jsonl.zst"), func(a corpus.Article) { articles[a.Title] = a.Text }))

	// differences has, for each way of asking, each subject's summed distance from its judgments.
	differences, triples := map[string][]float64{}, 0
	testkit.Check(t, training.With(t.Context(), settings, pipeline.Observer{}, func(d *training.Data) error {
		testkit.Check(t, d.Prepare(catalog.Current(), []string{catalog.Ensemble, catalog.Ranker, catalog.LabelFree}, nil))
		foldOf := map[string]int{}
		for i, fold := range stack.AssignFolds(extract.Plain(d.Groups), folds, settings.Seed, 0) {
			foldOf[d.Groups[i].Subject] = fold
		}
		for fold := range folds {
			full, packed := fitWithout(t, d, func(subject string) bool { return foldOf[subject] == fold })
			for _, r := range d.Relations {
				for _, rows := range group.By(r.Judgments, func(row data.Row) string { return row.Subject }) {
					name := rows[0].Subject
					if foldOf[name] != fold || articles[name] == "" {
						continue
					}
					// A disambiguator without a meaning makes a subject of which the model has nothing.
					proper, _ := data.SplitName(name)
					known, unknown := Request{Subject: name, Relation: r.Name, Text: articles[name]}, Request{Subject: proper + " (qxqx)", Relation: r.Name, Text: articles[name]}
					for way, distance := range map[string]float64{
						"pack": distance(t, packed, unknown, rows), "full, new subject": distance(t, full, unknown, rows),
						"full, known subject": distance(t, full, known, rows), "built-in": distance(t, Builtin(), unknown, rows),
					} {
						differences[way] = append(differences[way], distance)
					}
					triples += len(rows)
				}
			}
		}
		return nil
	}))

	asd := map[string]float64{}
	for way, own := range differences {
		subjects, gaps := float64(len(own)), slices.Clone(own)
		for i := range gaps {
			gaps[i] -= differences["pack"][i]
		}
		asd[way] = stat.Mean(own, nil) * subjects / float64(triples)
		t.Logf("%-20s ASD %.3f on %d triples; standard error of its gap to the pack %.3f", way, asd[way], triples, stat.StdDev(gaps, nil)*math.Sqrt(subjects)/float64(triples))
	}
	if asd["pack"] > asd["full, new subject"]+0.05 {
		t.Error("the pack is more than 0.05 behind the full model")
	}
}

// fitWithout returns the model with a stack that has not seen some subjects' judgments, and its pack.
func fitWithout(t *testing.T, d *training.Data, heldOut func(subject string) bool) (full, packed *Model) {
	fitted, _, err := d.Fitter.Fit(slices.DeleteFunc(extract.Plain(d.Groups), func(g *stack.Group) bool { return heldOut(g.Subject) }))
	testkit.Check(t, err)
	full, err = Load(d.Settings.Model)
	testkit.Check(t, err)
	t.Cleanup(full.Close)
	manifest := testkit.Read(t, store.ManifestPath(d.Settings.Model))
	for _, digest := range d.Folder.Digests() {
		if !strings.Contains(manifest, string(digest)) {
			t.Fatal("the model has other stages than this program builds; train it again")
		}
	}
	seen := full.judgments()
	for relation, j := range seen {
		seen[relation] = judgments{Scores: slices.DeleteFunc(j.Scores, func(one judgment) bool { return heldOut(one.Subject) })}
	}
	folder, err := store.Lock(t.TempDir())
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, folder.Close()) })
	testkit.Check(t, putStack(folder, full.header, fitted, map[string]any{"judgments": seen, "settings": full.settings()}))
	full.stored = openStack(store.Require(folder, stackStage))

	path := filepath.Join(t.TempDir(), "pack")
	testkit.Check(t, full.Pack(t.Context(), path, nil, pipeline.Observer{}))
	packed, err = Load(path)
	testkit.Check(t, err)
	return full, packed
}

func distance(t *testing.T, m *Model, request Request, truth []data.Row) (sum float64) {
	for _, row := range truth {
		request.Values = append(request.Values, row.Value)
	}
	answer, err := m.Score(request, Options{})
	testkit.Check(t, err)
	for i, s := range answer.Scores {
		sum += math.Abs(float64(s.Score - truth[i].Score))
	}
	return sum
}
