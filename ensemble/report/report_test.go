package report

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/stack"
)

func judged(relation, subject string, truth, score int) eval.Judged {
	j := eval.Judged{Relation: relation, Truth: truth}
	j.Subject, j.Value, j.Score, j.Raw = subject, "Poet", score, float64(score)
	j.Evidence = extract.Evidence{Sentences: 1200, ArticleSentences: 30, Facts: 4}
	return j
}

// example has every part of a report, with three predictions in each relation.
func example(relations ...string) *eval.Report {
	result := func(scorer string, kind stack.Kind, mapping string, acc float64) eval.Result {
		r := eval.Result{Scorer: scorer, Kind: kind, Mapping: mapping, Default: mapping == "round"}
		r.Pooled = measures.Figures{ACC: acc, ASD: 1.5, TAU: 0.25, Triples: 3, Subjects: 2}
		r.Intervals.ACC = measures.Interval{Low: acc - 0.1, High: acc + 0.1}
		r.Intervals.ASD = measures.Interval{Low: 1, High: 2}
		r.Intervals.TAU = measures.Interval{Low: 0.2, High: 0.3}
		r.Relations = map[string]measures.Figures{}
		for i, name := range relations {
			r.Relations[name] = measures.Figures{ACC: acc, ASD: float64(i), TAU: 0.125}
		}
		return r
	}
	constant, best := result("constant", stack.Baseline, "round", 0.6), result("ensemble", stack.Combined, "round", 0.8)
	r := &eval.Report{
		Seed: 9, Folds: 5, Repeats: 2, Notes: []string{"A note."},
		Results:  []eval.Result{constant, result("ensemble", stack.Combined, "maplog", 0.7), best},
		Mappings: []eval.Result{best, result("witness", stack.Paper, "minmax 2-5", 0.5)},
		Evidence: []eval.EvidenceResult{{Evidence: "no text", Ensemble: best.Pooled, Constant: constant.Pooled}},
		Weights:  []eval.Weight{{Scorer: "svr", Weight: 0.75}, {Scorer: "ridge", Weight: 0.25}},
	}
	r.Corpus.Tokens = 1002003
	for _, name := range relations {
		r.Relations = append(r.Relations, eval.RelationSummary{
			Name: name, Subjects: 2000, Values: 7, Triples: 3000, JudgedSubjects: 2, VotedSubjects: 2, Scorer: "ensemble", JudgedTriples: 3,
			Validated: true, WithArticle: 500, WithSentences: 1000,
		})
		r.Predictions = append(r.Predictions, judged(name, "Ada", 7, 7), judged(name, "Ada", 7, 6), judged(name, "Bob", 0, 6))
	}
	return r
}

func render(t *testing.T, r *eval.Report) string {
	t.Helper()
	var html strings.Builder
	if err := Write(&html, r); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

var markup = regexp.MustCompile(`<[^>]*>`)

// wantText looks for phrases in the words that a reader sees.
func wantText(t *testing.T, html string, phrases ...string) {
	t.Helper()
	visible := strings.Join(strings.Fields(markup.ReplaceAllString(html, " ")), " ")
	for _, phrase := range phrases {
		if !strings.Contains(visible, phrase) {
			t.Errorf("the page lacks %q", phrase)
		}
	}
}

func TestFiguresShown(t *testing.T) {
	wantText(t, render(t, example("job", "land")),
		"A note.", "Folds: 5 · Repeats: 2 · Seed: 9", "with the mapping round",
		"ACC higher is better 0.800 95% interval 0.700–0.900",
		"ASD lower is better 1.500 95% interval 1.000–2.000",
		"TAU lower is better 0.250 95% interval 0.200–0.300",
		"pooled job land",
		"Baselines constant round 0.600 0.500–0.700 1.500 1.000–2.000 0.250 0.200–0.300 0.600 0.000 0.125 0.600 1.000 0.125 Combined",
		"land 3 triples",
		"2 2 2 Combiner weights", // the heat map's three cells
		"ridge svr 0.250 0.750",  // drawn from the bottom up
		"Mapping of witness ACC ASD TAU minmax 2-5 0.500 1.500 0.250",
		"no text 2 3 0.800 1.500 0.250 0.600 1.500 0.250",
		"Facts Bob Poet job 0 6 6.00 1,200 30 4",
		"job scored by ensemble 2,000 7 3,000 2 3 500 25% 1,000 50% 0 0%", "Tokens 1,002,003",
	)
}

func TestCounts(t *testing.T) {
	c := confusionOf(example("job").Predictions)
	if want := (confusion{0: {6: 1}, 7: {6: 1, 7: 1}}); *c != want {
		t.Errorf("confusion = %v, want %v", *c, want)
	}
	if judged, predicted := c.margins(); judged != [scores]float64{0: 1, 7: 2} || predicted != [scores]float64{6: 2, 7: 1} {
		t.Errorf("judged %v, predicted %v", judged, predicted)
	}
}

func TestWorstErrors(t *testing.T) {
	r := example("job")
	if worst := (page{r}).Worst(); len(worst) != 2 {
		t.Errorf("got %v, want the two wrong predictions", worst)
	}
	for range 30 {
		r.Predictions = append(r.Predictions, judged("job", "Cy", 2, 5))
	}
	r.Predictions = append(r.Predictions, judged("job", "Di", 7, 0))
	worst := page{r}.Worst()
	if len(worst) != 20 || worst[0].Subject != "Di" || worst[1].Subject != "Bob" || worst[19].Subject != "Cy" {
		t.Errorf("got %v, want Di, Bob and 18 of Cy", worst)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = `</svg><script>alert("x")</script>`
	r := example(hostile)
	r.Notes[0], r.Weights[0].Scorer = hostile, hostile
	r.Predictions[2].Subject, r.Predictions[2].Value = hostile, hostile
	html := render(t, r)
	if strings.Contains(html, "<script") || strings.Count(html, "</svg>") != strings.Count(html, "<svg") {
		t.Error("text became markup")
	}
	wantText(t, html, "&lt;/svg&gt;&lt;script&gt;")
}

func TestLoadsNothing(t *testing.T) {
	html := regexp.MustCompile(`xmlns(:xlink)?="[^"]*"`).ReplaceAllString(render(t, example("job")), "")
	if found := regexp.MustCompile(`://|src=|href=|url\(|@import|<script|<link|<\?xml`).FindString(html); found != "" {
		t.Errorf("the page has %q", found)
	}
}

func TestWithoutJudgments(t *testing.T) {
	html := render(t, &eval.Report{Notes: []string{"A note."}, Relations: []eval.RelationSummary{{Name: "job", Scorer: "label-free"}}})
	wantText(t, html, "A note.", "No cross-validation figures", "job scored by label-free 0 0 0 0 0 0 –")
	if strings.Contains(html, "<svg") {
		t.Error("the page has a plot")
	}
}

func TestDegenerateReports(t *testing.T) {
	for name, change := range map[string]func(*eval.Report){
		"empty":         func(r *eval.Report) { *r = eval.Report{} },
		"results alone": func(r *eval.Report) { *r = eval.Report{Results: r.Results} },
		"no ensemble":   func(r *eval.Report) { r.Results = r.Results[:1] },
		"no weights":    func(r *eval.Report) { r.Weights = nil },
		"zero weight":   func(r *eval.Report) { r.Weights = []eval.Weight{{Scorer: "svr"}} },
		"equal figures": func(r *eval.Report) { r.Mappings[1].Pooled = r.Mappings[0].Pooled },
		"equal judgments": func(r *eval.Report) {
			r.Predictions = []eval.Judged{judged("job", "Ada", 7, 7), judged("job", "Bob", 7, 7)}
		},
		"many relations": func(r *eval.Report) {
			var names []string
			for i := range 30 {
				names = append(names, fmt.Sprint("relation", i))
			}
			*r = *example(names...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := example("job")
			change(r)
			if found := regexp.MustCompile(`NaN|\bInf\b|%!|ZgotmplZ`).FindString(render(t, r)); found != "" {
				t.Errorf("the page has %q", found)
			}
		})
	}
}

func TestSameBytes(t *testing.T) {
	r := example("job", "land")
	if first := render(t, r); first != render(t, r) {
		t.Error("two pages of one report differ")
	}
	if !reflect.DeepEqual(r, example("job", "land")) {
		t.Error("Write changed the report")
	}
}

func TestWriteError(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	if err := Write(writer, example("job")); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the writer's error", err)
	}
}
