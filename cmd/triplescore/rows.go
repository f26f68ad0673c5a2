package main

import (
	"fmt"
	"io"

	"github.com/triplescore/triplescore/ensemble"
)

// extraColumns are those that follow the score, in this order.
type extraColumns struct{ details, relation bool }

func (a *app) showPredictions(batches []batch, extra extraColumns) error {
	type row struct {
		Relation string `json:"relation"`
		ensemble.Prediction
	}
	rows := []row{}
	for _, b := range batches {
		for i := 0; i < len(b.predictions) && a.json; i++ {
			rows = append(rows, row{b.relation, b.predictions[i]})
		}
	}
	return a.show(rows, func() {
		for _, b := range batches {
			b.print(a.out, extra)
		}
	})
}

func (b batch) print(w io.Writer, extra extraColumns) {
	for _, p := range b.predictions {
		fmt.Fprintf(w, "%s\t%s\t%d", p.Subject, p.Value, p.Score)
		if extra.details {
			fmt.Fprintf(w, "\t%.3f\t%d\t%d\t%d", p.Raw, p.Evidence.Sentences, p.Evidence.ArticleSentences, p.Evidence.Facts)
		}
		if extra.relation {
			fmt.Fprint(w, "\t", b.relation)
		}
		fmt.Fprintln(w)
	}
}
