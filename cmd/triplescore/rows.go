package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
)

// extraColumns are those that follow the score. Of the details, the probability comes after the relation.
type extraColumns struct{ details, relation bool }

// A rowFormat appends a prediction.
type rowFormat = func([]byte, ensemble.Prediction) []byte

// shownAs is the format of standard output.
func (a *app) shownAs(relation string, extra extraColumns) rowFormat {
	if a.json {
		return jsonElement(relation)
	}
	return tableRow(relation, "", extra)
}

// tableRow separates by tabs, or by commas for a file that spreadsheets open as CSV.
func tableRow(relation, path string, extra extraColumns) rowFormat {
	separator := byte('\t')
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		separator = ','
	}
	return func(line []byte, p ensemble.Prediction) []byte {
		cells := append(make([]string, 0, 9), p.Subject, p.Value, strconv.Itoa(p.Score))
		if e := p.Evidence; extra.details {
			cells = append(cells, strconv.FormatFloat(p.Raw, 'f', 3, 64), strconv.Itoa(e.Sentences), strconv.Itoa(e.ArticleSentences), strconv.Itoa(e.Facts))
		}
		if extra.relation {
			cells = append(cells, relation)
		}
		if extra.details {
			cells = append(cells, strconv.FormatFloat(p.Main, 'f', 3, 64))
		}
		if p.NarrowerThan != "" {
			cells = append(cells, "narrower")
		}
		return data.AppendRow(line, separator, cells...)
	}
}

// jsonElement starts with the comma that parts it from the one before.
func jsonElement(relation string) rowFormat {
	return func(out []byte, p ensemble.Prediction) []byte {
		buffer := bytes.NewBuffer(append(out, ",\n  "...))
		encoder := json.NewEncoder(buffer)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("  ", "  ")
		_ = encoder.Encode(struct { // it holds only text and finite numbers
			Relation string `json:"relation"`
			ensemble.Prediction
		}{relation, p})
		return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	}
}

// formatted is predictions that are in memory.
func formatted(predictions []ensemble.Prediction, format rowFormat) io.WriterTo {
	var out []byte
	for _, p := range predictions {
		out = format(out, p)
	}
	return bytes.NewReader(out)
}

// showRows prints lists in the format of shownAs, one after the other.
func (a *app) showRows(lists ...io.WriterTo) (err error) {
	out, written := a.rowOutput(), false
	write := out.Write
	if a.json {
		_ = out.WriteByte('[')
		write = func(p []byte) (int, error) {
			first := !written
			if written = true; first {
				_, err := out.Write(p[len(","):])
				return len(p), err
			}
			return out.Write(p)
		}
	}
	for i := 0; i < len(lists) && err == nil; i++ {
		_, err = lists[i].WriteTo(writerFunc(write))
	}
	if a.json && written {
		_, _ = out.WriteString("\n]\n")
	} else if a.json {
		_, _ = out.WriteString("]\n")
	}
	return cmp.Or(err, out.Flush())
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// A half is one part of answers that are a row of a table, and then the same as JSON.
type half struct {
	answers io.WriterTo
	json    bool
}

func (h half) WriteTo(w io.Writer) (int64, error) {
	return h.answers.WriteTo(writerFunc(func(answer []byte) (int, error) {
		end := bytes.IndexByte(answer, '\n') + 1
		if h.json {
			return w.Write(answer[end:])
		}
		return w.Write(answer[:end])
	}))
}
