package ensemble_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/testkit"
)

func load(t testing.TB, dir string) *ensemble.Model {
	model, err := ensemble.Load(dir)
	testkit.Check(t, err)
	t.Cleanup(model.Close)
	return model
}

func professions(t testing.TB) (triples []data.Triple) {
	table, err := data.ReadTable(filepath.Join(dataDir, "profession.kb"), data.Pairs)
	testkit.Check(t, err)
	for _, row := range table.Rows {
		triples = append(triples, row.Triple)
	}
	return append(triples, data.Triple{Subject: "Marie Curie", Value: "Rapper"}, data.Triple{Subject: "Marie Curie", Value: "Radium Miner"})
}

// The calls share one model and overlap, for the race detector.
func TestEveryScorerAgreesAloneInABatchAndInExplain(t *testing.T) {
	model, triples := load(t, modelDir), professions(t)
	names := slices.DeleteFunc(ensemble.Scorers(), func(name string) bool { return name == "entity-classifier" })
	parallel.Run(len(names), func(worker int) {
		options := ensemble.Options{Scorer: names[worker]}
		batch, err := model.Predict("profession", triples, options)
		for i := len(triples) - 1; i >= 0 && err == nil; i -= 1 + i%7 {
			var alone []ensemble.Prediction
			var explained []ensemble.Explanation
			if alone, err = model.Predict("profession", triples[i:i+1], options); err != nil {
				break
			}
			if explained, err = model.Explain("profession", triples[i].Subject, triples[i].Value, options); err != nil {
				break
			}
			sum := 0.0
			for _, share := range explained[0].Shares {
				sum += share.Points
			}
			if alone[0] != batch[i] || explained[0].Prediction != batch[i] || !(math.Abs(sum-batch[i].Raw) < 1e-9) {
				t.Errorf("%s: %+v in a batch, %+v alone, %+v explained", options.Scorer, batch[i], alone[0], explained[0])
			}
		}
		if err != nil {
			t.Error(options.Scorer, err)
		}
	})
}

// changedCopy returns settings for copies of the sample and its model, with one file edited.
func changedCopy(t *testing.T, file string, edit func(line string) string) ensemble.Settings {
	settings := ensemble.Defaults()
	settings.Data, settings.Model = t.TempDir(), t.TempDir()
	testkit.Check(t, os.CopyFS(settings.Data, os.DirFS(dataDir)))
	testkit.Check(t, os.CopyFS(settings.Model, os.DirFS(modelDir)))
	var edited strings.Builder
	for line := range strings.Lines(testkit.Read(t, dataDir, file)) {
		edited.WriteString(edit(line))
	}
	testkit.Write(t, settings.Data, file, edited.String())
	return settings
}

func TestOwnJudgmentsDoNotTouchOutOfFoldScores(t *testing.T) {
	var own, others [2][]ensemble.Prediction
	for i, score := range []string{"0\n", "7\n"} {
		settings := changedCopy(t, "profession.train", func(line string) string {
			if strings.HasPrefix(line, "Marie Curie\t") {
				return line[:len(line)-2] + score
			}
			return line
		})
		report, err := eval.CrossValidate(t.Context(), settings, pipeline.Observer{}, []string{catalog.Ensemble}, "")
		testkit.Check(t, err)
		for _, p := range report.Predictions {
			if p.Subject == "Marie Curie" {
				own[i] = append(own[i], p.Prediction)
			} else {
				others[i] = append(others[i], p.Prediction)
			}
		}
	}
	if len(own[0]) < 4 || !slices.Equal(own[0], own[1]) || slices.Equal(others[0], others[1]) {
		t.Errorf("her judgments should change only the scores of others:\n%v\n%v", own[0], own[1])
	}
}

// Each subject of one cross-fitting part gets a false row, which is then asked for. With or without
// the row, the value is scored against the same others, and its signals must not change at all. The
// plausibility and the learners are fitted on other subjects, whose signals the rows do touch, so single
// scores may move either way. Rows that taught their own subjects would lift them all.
func TestOwnRowsDoNotTeachTheEnsemble(t *testing.T) {
	without := load(t, modelDir)
	var falsehoods []data.Triple
	all := professions(t)[:204]
	for i, triple := range all {
		other := data.Triple{Subject: triple.Subject, Value: all[(i*37+11)%len(all)].Value}
		if features.PartOf(triple.Subject) == 0 && !slices.Contains(all, other) && (i == 0 || all[i-1].Subject != triple.Subject) {
			falsehoods = append(falsehoods, other)
		}
	}
	settings := changedCopy(t, "profession.kb", func(line string) string {
		for _, f := range falsehoods {
			if strings.HasPrefix(line, f.Subject+"\t") {
				line += f.Subject + "\t" + f.Value + "\n"
			}
		}
		return line
	})
	report, err := ensemble.Train(settings, pipeline.Observer{}, nil)
	testkit.Check(t, err)
	if rows := report.Relations[1].Triples; len(falsehoods) < 10 || rows != len(all)+len(falsehoods) {
		t.Fatalf("%d rows, of which %d are false", rows, len(falsehoods))
	}
	with := load(t, settings.Model)
	for scorer, tolerance := range map[string]float64{"word-counting": 0, "word-mle": 0, "word-classifier": 0, "label-free": 0.25, "ensemble": 0.25} {
		a, err := without.Predict("profession", falsehoods, ensemble.Options{Scorer: scorer})
		testkit.Check(t, err)
		b, err := with.Predict("profession", falsehoods, ensemble.Options{Scorer: scorer})
		testkit.Check(t, err)
		lift := 0.0
		for i := range a {
			lift += (b[i].Raw - a[i].Raw) / float64(len(a))
		}
		if t.Logf("%s: a mean lift of %.3f", scorer, lift); lift > tolerance || tolerance == 0 && lift != 0 {
			t.Fail()
		}
	}
}

func BenchmarkPredict(b *testing.B) {
	model, triples := load(b, modelDir), professions(b)
	for b.Loop() {
		_, err := model.Predict("profession", triples, ensemble.Options{})
		testkit.Check(b, err)
	}
}
