package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/triplescore/triplescore/ensemble"
)

const (
	lead = "Ann Mary Roe (born 3 May 1950) is a Welsh poet, novelist and translator. She taught at a school in Cardiff before her first " +
		"collection won the national prize in 1981. Since then she has published nine books of poems and three novels, and has " +
		"translated the medieval lyrics of her country. She also wrote for the radio, and stood once for parliament without success. " +
		"Her verse is known for its plain speech, and for its attention to birds, weather and the work of farms. "
	streamedLeads = 100_000
)

var leadValues = []string{"teacher", "poet", "novelist", "politician"}

// score times the built-in model: on one lead, on a stream of them, and on input of ten times the size.
func (b *bench) score() error {
	one, err := b.medianRun(append([]string{"score", "--text", lead}, leadValues...))
	if err != nil {
		return err
	}
	b.report(comparison{work: "`score` of one lead, from process start", ours: one, target: "0.03 s"})
	many := func(n int) (values []string) {
		for i := range n {
			values = append(values, fmt.Sprint(leadValues[i%len(leadValues)], " ", i))
		}
		return values
	}
	sentence := strings.ReplaceAll(lead, ".", ",")
	for _, c := range []struct {
		work    string
		request ensemble.Request
		lines   int
	}{
		{fmt.Sprint(streamedLeads, " leads"), ensemble.Request{Text: lead, Values: leadValues}, streamedLeads},
		{"100 leads with 100 values", ensemble.Request{Text: lead, Values: many(100)}, 100},
		{"100 leads with 1,000 values", ensemble.Request{Text: lead, Values: many(1000)}, 100},
		{"one sentence of 5 MB", ensemble.Request{Text: strings.Repeat(sentence, 5_000_000/len(lead)), Values: leadValues}, 1},
		{"one sentence of 50 MB", ensemble.Request{Text: strings.Repeat(sentence, 50_000_000/len(lead)), Values: leadValues}, 1},
	} {
		line, err := json.Marshal(c.request)
		path := filepath.Join(b.scratch, "requests")
		if err = cmp.Or(err, os.WriteFile(path, bytes.Repeat(append(line, '\n'), c.lines), 0o666)); err != nil {
			return err
		}
		ours, err := b.ours("score", "-i", path)
		if err != nil {
			return err
		}
		ours.peakBytes = 0 // this process is now the larger, and hides it
		b.report(comparison{work: "`score -i` of " + c.work, ours: ours})
	}
	return nil
}
