package batch_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble/batch"
	"github.com/triplescore/triplescore/internal/testkit"
)

func run(t *testing.T, job batch.Job, rows []data.Row) (string, error) {
	job.Key = func(r data.Row) string { return r.Subject }
	answers, err := job.Run(t.Context(), func(yield func(data.Row, error) bool) {
		for i := 0; i < len(rows) && yield(rows[i], nil); i++ {
		}
	})
	if err != nil {
		return "", err
	}
	defer answers.Close()
	var out strings.Builder
	_, err = answers.WriteTo(&out)
	return out.String(), err
}

// countValues answers each row with the number of its subject's rows.
func countValues(rows []data.Row) (answers [][]byte, _ error) {
	counts := map[string]int{}
	for _, r := range rows {
		counts[r.Subject]++
	}
	for _, r := range rows {
		answers = append(answers, fmt.Appendln(nil, r.Subject, r.Value, r.SubjectID, counts[r.Subject]))
	}
	return answers, nil
}

func TestAnswersAreThoseOfOneCall(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	random := rand.New(rand.NewPCG(1, 2))
	var rows, distinct []data.Row
	numbers := map[data.Triple]int{}
	for line := range 150_000 {
		names := data.Triple{Subject: fmt.Sprintf("%070d", random.IntN(30_000)), Value: fmt.Sprint(random.IntN(5))}
		rows = append(rows, data.Row{Position: data.Position{Line: line + 1}, Triple: names, SubjectID: "id"})
		if _, met := numbers[names]; !met {
			numbers[names], distinct = len(distinct), append(distinct, rows[line])
		}
	}
	answers, _ := countValues(distinct)
	var each []byte
	for _, r := range rows {
		each = append(each, answers[numbers[r.Triple]]...)
	}
	for once, want := range map[bool][]byte{false: each, true: slices.Concat(answers...)} {
		calls := 0
		got, err := run(t, batch.Job{Once: once, Answer: func(rows []data.Row) ([][]byte, error) {
			calls++
			return countValues(rows)
		}}, rows)
		if left, _ := os.ReadDir(temporary); err != nil || got != string(want) || calls < 3 || len(left) > 0 {
			t.Errorf("once %v: %d calls, %d of %d bytes, %v, and %v stayed behind", once, calls, len(got), len(want), err, left)
		}
	}

	t.Setenv("TMPDIR", temporary+"/absent")
	_, err := run(t, batch.Job{Answer: countValues}, rows[:10_000])
	testkit.Check(t, err)
	_, err = run(t, batch.Job{Answer: countValues}, rows)
	testkit.Fails(t, err, "cannot use a temporary file")
}

func TestTooManyValuesAreRefusedUnanswered(t *testing.T) {
	rows := make([]data.Row, 5000)
	for i := range rows {
		rows[i] = data.Row{Position: data.Position{File: "f", Line: i + 1}, Triple: data.Triple{Subject: "a", Value: fmt.Sprint(i)}}
	}
	_, err := run(t, batch.Job{Answer: func([]data.Row) ([][]byte, error) { return nil, errors.New("answered") }}, rows)
	testkit.Fails(t, err, `f:1001: "a" has more than the limit`)
}
