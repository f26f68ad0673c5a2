package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/internal/testkit"
)

func TestTheReadmeOpensWithRealOutput(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile("(?s)triplescore score --text \"([^\"]*)\" ([^\n]*)\n(.*?)```").FindStringSubmatch(testkit.Read(t, "../../README.md"))
	if got := run(t, append([]string{"score", "--text", example[1]}, strings.Fields(example[2])...)...); got != example[3] {
		t.Errorf("the README should show\n%s", got)
	}
}
