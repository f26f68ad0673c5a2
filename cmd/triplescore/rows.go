package main

import (
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/triplescore/triplescore/data"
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
			_ = b.print(a.out, '\t', extra)
		}
	})
}

// separatorOf is a comma for a file that spreadsheets open as CSV.
func separatorOf(path string) byte {
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		return ','
	}
	return '\t'
}

func (b batch) print(w io.Writer, separator byte, extra extraColumns) (err error) {
	var line []byte
	for i := 0; i < len(b.predictions) && err == nil; i++ {
		p := b.predictions[i]
		cells := []string{p.Subject, p.Value, strconv.Itoa(p.Score)}
		if e := p.Evidence; extra.details {
			cells = append(cells, strconv.FormatFloat(p.Raw, 'f', 3, 64), strconv.Itoa(e.Sentences), strconv.Itoa(e.ArticleSentences), strconv.Itoa(e.Facts))
		}
		if extra.relation {
			cells = append(cells, b.relation)
		}
		line = data.AppendRow(line[:0], separator, cells...)
		_, err = w.Write(line)
	}
	return err
}
