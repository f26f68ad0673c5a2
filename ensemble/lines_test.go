package ensemble_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestALineIsAnsweredBeforeTheNextArrives(t *testing.T) {
	requests, ask := io.Pipe()
	answers, answer := io.Pipe()
	go func() {
		_, err := ensemble.Builtin().ScoreLines(t.Context(), requests, answer, ensemble.Request{Subject: "Ann"}, ensemble.Options{})
		answer.CloseWithError(err)
	}()
	lines := bufio.NewScanner(answers)
	for _, value := range []string{"poet", "judge"} {
		fmt.Fprintf(ask, "{\"text\": \"She is a poet.\", \"values\": [%q]}\n", value)
		if want := `{"subject":"Ann","scores":[{"value":"` + value; !lines.Scan() || !strings.HasPrefix(lines.Text(), want) {
			t.Fatalf("got %q and %v", lines.Text(), lines.Err())
		}
	}
	if ask.Close(); lines.Scan() || lines.Err() != nil {
		t.Errorf("at the end, got %q and %v", lines.Text(), lines.Err())
	}
}

func ExampleScore() {
	scores, err := ensemble.Score("Ann Roe was a Welsh poet. She was a teacher for a year.", "teacher", "poet")
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range scores {
		fmt.Println(s.Value, "is the main one:", s.Main > 0.5)
	}
	// Output:
	// teacher is the main one: false
	// poet is the main one: true
}

func TestAnEndedContextStopsTheWaitForALine(t *testing.T) {
	in, silent := io.Pipe()
	defer silent.Close()
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := ensemble.Builtin().ScoreLines(ctx, in, io.Discard, ensemble.Request{}, ensemble.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAQuoteFromAnEndlessSentenceIsShort(t *testing.T) {
	filler := strings.Repeat("très ", 5000)
	answer, err := ensemble.Builtin().Score(ensemble.Request{Text: "Ann Roe is a " + filler + "good poet " + filler + "poet", Values: []string{"poet"}, Explain: true}, ensemble.Options{})
	testkit.Check(t, err)
	q := answer.Scores[0].Explanation.Witnesses[0]
	if len(q.Text) > 2000 || !utf8.ValidString(q.Text) || len(q.Matches) != 1 || q.Text[q.Matches[0].Start:q.Matches[0].End] != "poet" {
		t.Errorf("got %d bytes with the matches %v", len(q.Text), q.Matches)
	}
}
