package ensemble_test

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/ensemble"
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
