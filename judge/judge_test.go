package judge

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/testkit"
)

const worthJudging = 20

// open trains on subjects who are each a poet, a painter and a cook, and on two who are not worth judging.
func open(t *testing.T) *Queue {
	s := ensemble.Defaults()
	s.Data, s.Model = t.TempDir(), t.TempDir()
	var kb, articles strings.Builder
	for i := range worthJudging {
		fmt.Fprintf(&kb, "Ann %c\tPoet\nAnn %[1]c\tPainter\nAnn %[1]c\tCook\n", 'A'+i)
		fmt.Fprintf(&articles, `{"title": "Ann %c", "text": "Ann %[1]c was a poet. She was also a cook."}`+"\n", 'A'+i)
	}
	testkit.Write(t, s.Data, "job.kb", kb.String()+"Textless\tPoet\nTextless\tCook\nSingle\tPoet\n")
	testkit.Write(t, s.Data, "articles.jsonl", articles.String()+`{"title": "Single", "text": "Single was a poet."}`)
	_, err := ensemble.Train(s, pipeline.Observer{}, nil)
	testkit.Check(t, err)
	m, err := ensemble.Load(s.Model)
	testkit.Check(t, err)
	t.Cleanup(m.Close)
	q, err := Open(m, s, "JOB")
	testkit.Check(t, err)
	return q
}

func subjectsAfter(t *testing.T, q *Queue, after string) (subjects []string) {
	next, progress, err := q.Next(100, after)
	testkit.Check(t, err)
	for _, d := range next {
		subjects = append(subjects, d.Subject)
	}
	if progress.Left != len(next) || progress.Judged+progress.Left != worthJudging {
		t.Errorf("got %+v beside %d subjects", progress, len(next))
	}
	return subjects
}

func TestQueue(t *testing.T) {
	q := open(t)
	all := subjectsAfter(t, q, "")
	if slices.IsSorted(all) || slices.Contains(all, "Single") || slices.Contains(all, "Textless") {
		t.Errorf("got %v, want those with text and several values, shuffled", all)
	}
	testkit.Write(t, q.settings.Data, "job.votes.csv", "name,job\n"+strings.ToLower(strings.ReplaceAll(all[0], " ", "_"))+",poet\n")
	testkit.Write(t, q.settings.Data, "job.train", all[1]+"\tPoet\t7\n")
	testkit.Write(t, q.settings.Data, "job.llm.votes", all[2]+"\tPoet\n")
	if got, want := subjectsAfter(t, q, all[5]), slices.Concat(all[6:], all[2:6]); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWritersLoseNoVote(t *testing.T) {
	q := open(t)
	var accepted atomic.Int64
	var writers sync.WaitGroup
	subjects := subjectsAfter(t, q, "")
	for _, value := range []string{"Poet", "Painter", "Cook"} {
		writers.Go(func() {
			for i, subject := range subjects {
				receipt, err := q.Vote(subject, []string{value})
				if err == nil && i%2 == 0 {
					err = receipt.Undo()
				} else if err == nil {
					accepted.Add(1)
				}
				if err != nil && !errors.Is(err, ErrJudged) {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if rows := strings.Count(testkit.Read(t, q.settings.Data, "job.votes"), "\n"); rows != worthJudging/2 || accepted.Load() != worthJudging/2 {
		t.Errorf("%d votes stand, in %d rows; want %d", accepted.Load(), rows, worthJudging/2)
	}
}

func TestRowsByHandStay(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Zoë\tPoet\r\n")
	const subject = `=Roe, "Ann"; Jr`
	for _, byHand := range []string{"", "\ufeff", "Bo\tPoet\n\n", "Bo\tPoet\t3", "subject,value\r\nBo,Poet\r\n", "\ufeffBo;Poet;2,5\n", "subject\tvalue\tvotes\nBo\tPoet\t2\n", wide} {
		file := votesFile(testkit.Write(t, t.TempDir(), "job.votes", byHand))
		testkit.Check(t, os.Chmod(string(file), 0o600))
		mode := func() os.FileMode { info, _ := os.Stat(string(file)); return info.Mode() }
		before := mode()
		receipt, err := file.add(subject, []string{"Cook", "Poet"})
		testkit.Check(t, err)
		table, err := data.ReadTable(string(file), data.Votes)
		testkit.Check(t, err)
		testkit.Check(t, table.SkipHeader(data.Known{}))
		if last := table.Rows[len(table.Rows)-2]; last.Subject != subject || last.Value != "Cook" || last.Votes != 1 || !strings.HasPrefix(testkit.Read(t, string(file)), byHand) {
			t.Errorf("%q became %q", byHand, testkit.Read(t, string(file)))
		}
		testkit.Check(t, receipt.Undo())
		if got := testkit.Read(t, string(file)); got != byHand && got != byHand+"\n" || mode() != before {
			t.Errorf("%q is %q after undo, with the mode %v", byHand, got, mode())
		}
		if err := receipt.Undo(); !errors.Is(err, ErrEdited) {
			t.Errorf("a second undo gave %v", err)
		}
	}
}

func TestLeavesAFileThatItCannotAddTo(t *testing.T) {
	const export = `[{"item": "Bo", "job": "Poet", "votes": "1"}]`
	path := testkit.Write(t, t.TempDir(), "job.votes.json", export)
	_, err := votesFile(path).add("Ann", []string{"Poet"})
	if testkit.Fails(t, err, filepath.Base(path), "plain TSV or CSV"); testkit.Read(t, path) != export {
		t.Error("the file has changed")
	}
}
