package report

import (
	"strings"
	"testing"

	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/measures"
)

func TestVotesAlone(t *testing.T) {
	html := render(t, &eval.Report{
		Order:      []eval.OrderResult{{Relation: "genre", Scorer: "ranker", Default: true, ModelLabelled: true, Order: measures.Order{Pairs: 0.75, Top: 0.5, Subjects: 30}}},
		Confidence: []eval.ConfidenceResult{{Relation: "genre", CalibrationError: 0.04, Curve: []eval.Coverage{{Kept: 0.5, Accuracy: 0.9}, {Kept: 1, Accuracy: 0.5}}}},
	})
	wantText(t, html, "genre 30 subjects, model-labelled", "ranker 0.750", "calibration error 0.040", "share of subjects kept")
	if strings.Contains(html, "No cross-validation") {
		t.Error("the page denies its figures")
	}
}
