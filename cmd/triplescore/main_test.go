package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/triplescore/triplescore/data/sample"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"triplescore": main}) }

// TestScripts runs the files in testdata. Each has the sample in data, and $MODEL trained on it.
func TestScripts(t *testing.T) {
	trained := filepath.Join(t.TempDir(), "model")
	run(t, "train", "--model", trained)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("MODEL", trained)
			return sample.Write(filepath.Join(env.WorkDir, "data"))
		},
		// [race] skips wego, whose updates race by design.
		Condition: func(name string) (bool, error) {
			info, _ := debug.ReadBuildInfo()
			return slices.Contains(info.Settings, debug.BuildSetting{Key: "-" + name, Value: "true"}), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N ARGS... runs triplescore, and expects that exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec("triplescore", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
					ts.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
			// append FILE LINE adds a line, in which \t is a tab.
			"append": func(ts *testscript.TestScript, _ bool, args []string) {
				old, _ := os.ReadFile(ts.MkAbs(args[0]))
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), append(old, strings.ReplaceAll(args[1], `\t`, "\t")+"\n"...), 0o666))
			},
			"copydir": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
			},
		},
	})
}

// try runs the program, and returns its output, its log and how it ended.
func try(args ...string) (stdout, stderr string, err error) {
	var out, log bytes.Buffer
	command := exec.Command("triplescore", args...)
	command.Stdout, command.Stderr = &out, &log
	err = command.Run()
	return out.String(), log.String(), err
}

func run(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, err := try(args...)
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, stderr)
	}
	return stdout
}

// sampleFolders returns a copy of the sample, and a place for its model.
func sampleFolders(t *testing.T) (data, model string) {
	data, model = filepath.Join(t.TempDir(), "data"), filepath.Join(t.TempDir(), "model")
	testkit.Check(t, sample.Write(data))
	return data, model
}
