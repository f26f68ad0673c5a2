package reproduce

import (
	"fmt"

	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/measures"
	"github.com/triplescore/triplescore/ensemble/papers"
)

// The figures in this file are the papers' own, and are only ever shown as theirs.

type printed struct{ acc, asd, tau float64 }

func (p printed) byMeasure() measures.ByMeasure[float64] {
	return measures.ByMeasure[float64]{ACC: p.acc, ASD: p.asd, TAU: p.tau}
}

var (
	chenScorers = [...]string{"random", "majority", "freebase-svr", "radicchio", "radicchio-average", "radicchio-trained"}
	chenMethods = [...]string{"Random guess", "Majority vote", "Freebase feature regression", "Word vector regression", "Ensemble (average)", "Ensemble (trained)"}

	chen = []struct {
		title, relation string
		figures         [len(chenScorers)]printed
	}{
		{"Chen et al. (2017), Table 2", "profession", [...]printed{
			{0.518, 2.658, 0.550}, {0.532, 2.234, 0.456}, {0.677, 2.007, 0.422}, {0.752, 1.722, 0.284}, {0.731, 1.809, 0.294}, {0.732, 1.729, 0.282},
		}},
		{"Chen et al. (2017), Table 3", "nationality", [...]printed{
			{0.462, 2.956, 0.532}, {0.772, 1.713, 0.438}, {0.779, 1.710, 0.428}, {0.779, 1.689, 0.428}, {0.804, 1.668, 0.381}, {0.753, 1.753, 0.482},
		}},
	}
)

type boothRow struct {
	eval.System
	method    string
	dimension int
	figures   printed
}

// booth is Appendix B, without the rows of the perfect model and of BOKCHOY.
func booth() []boothRow {
	var none mapping.Clip
	row := func(method, scorer string, dimension int, name mapping.Name, clip mapping.Clip, figures printed) boothRow {
		return boothRow{eval.System{Scorer: scorer, Mapping: name, Clip: clip}, fmt.Sprintf("%s, %s", method, mapping.Mapping{Name: name, Clip: clip}), dimension, figures}
	}
	words := func(name mapping.Name, clip mapping.Clip, figures printed) boothRow {
		return row("Bag of words, TF", "witness", 0, name, clip, figures)
	}
	model := func(variant, dimension int, name mapping.Name, clip mapping.Clip, figures printed) boothRow {
		method := fmt.Sprintf("Semantic, %d-d, %s", dimension, [...]string{withLDA: "LDA", withoutLDA: "raw", vectorial: "LDA, vectorial"}[variant])
		return row(method, semanticName(variant, dimension), dimension, name, clip, figures)
	}
	return []boothRow{
		{eval.System{Scorer: "constant", Mapping: mapping.Round}, "Constant 5", 0, printed{0.721, 2.07, 0.46}},
		row("Bag of words, binary", "witness-binary", 0, mapping.MinMax, none, printed{0.46, 3.08, 0.45}),
		words(mapping.MinMax, none, printed{0.50, 2.78, 0.38}),
		words(mapping.MinMax, papers.TwoToFive, printed{0.66, 2.21, 0.38}),
		words(mapping.MapLin, papers.TwoToFive, printed{0.68, 2.17, 0.38}),
		words(mapping.MapLog, papers.TwoToFive, printed{0.76, 1.93, 0.42}),
		row("Bag of words, TF, one-word names only", "thesis-literal", 0, mapping.MapLog, papers.TwoToFive, printed{0.76, 1.93, 0.42}),
		words(mapping.MapScale, papers.TwoToFive, printed{0.69, 2.14, 0.38}),
		model(withLDA, 50, mapping.MinMax, none, printed{0.53, 2.61, 0.48}),
		model(withoutLDA, 50, mapping.MinMax, none, printed{0.52, 2.67, 0.56}),
		model(withLDA, 100, mapping.MinMax, none, printed{0.54, 2.58, 0.47}),
		model(withoutLDA, 100, mapping.MinMax, none, printed{0.52, 2.66, 0.56}),
		model(withLDA, 200, mapping.MinMax, none, printed{0.55, 2.53, 0.49}),
		model(withoutLDA, 200, mapping.MinMax, none, printed{0.52, 2.63, 0.56}),
		model(withLDA, 300, mapping.MinMax, none, printed{0.56, 2.52, 0.45}),
		model(withoutLDA, 300, mapping.MinMax, none, printed{0.51, 2.61, 0.55}),
		model(withLDA, 300, mapping.MinMax, papers.TwoToFive, printed{0.66, 2.14, 0.45}),
		model(withLDA, 300, mapping.MapLin, papers.TwoToFive, printed{0.66, 2.18, 0.46}),
		model(withLDA, 300, mapping.MapLog, papers.TwoToFive, printed{0.72, 1.99, 0.46}),
		model(withLDA, 300, mapping.MapScale, papers.TwoToFive, printed{0.67, 2.13, 0.46}),
		model(vectorial, 50, mapping.MinMax, none, printed{0.45, 3.04, 0.44}),
		model(vectorial, 50, mapping.MinMax, papers.TwoToFive, printed{0.57, 2.43, 0.44}),
	}
}
