package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/internal/testkit"
)

// The example is built in a module of its own, so that it can use nothing but the public API.
func TestAnotherModuleAddsAFamilyAndALearner(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("../..")
	testkit.Check(t, err)
	const ours = "github.com/triplescore/triplescore"
	module := t.TempDir()
	testkit.Write(t, module, "main.go", testkit.Read(t, root, "examples/extend/main.go"))
	testkit.Write(t, module, "go.sum", testkit.Read(t, root, "go.sum"))
	testkit.Write(t, module, "go.mod", strings.Replace(testkit.Read(t, root, "go.mod"), ours, "example.org/extend", 1)+
		fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", ours, root))
	data, model := sampleFolders(t)
	command := exec.Command("go", "run", ".", data, model, "profession", "Marie Curie")
	command.Dir = module
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	// Her nearest judged rows are her own.
	for line := range strings.Lines(string(output)) {
		if !strings.Contains(testkit.Read(t, data, "profession.train"), line) || strings.Count(string(output), "\n") < 3 {
			t.Errorf("got %q in\n%s", line, output)
		}
	}
	// This program lacks the family, and must not read its signals as zeros.
	_, log, err := try("rank", "--model", model, "--scorer", "ridge", "Marie Curie")
	testkit.Fails(t, fmt.Errorf("%w: %s", err, log), `reads the signal "letters.count"`)
}
