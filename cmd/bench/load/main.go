// Load starts triplescore serve on a free loopback port, and measures it from the same machine.
//
//	go run ./cmd/bench/load -model MODEL -data DATA [-only rate,latency]
//
// The requests are for the subjects in DATA's knowledge bases, at random. The memory job reads /proc.
// The retrain job writes votes to DATA and trains MODEL again, so it runs only when it is named.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
)

// A target is a running server, and what it can be asked.
type target struct {
	url      string
	pid      int
	known    []ensemble.Request
	duration time.Duration
	requests int
}

var jobs = map[string]func(*target) error{
	"rate": (*target).rate, "latency": (*target).latency, "search": (*target).search, "memory": (*target).memory, "retrain": (*target).retrain,
}

func main() {
	var t target
	binary := flag.String("binary", "bin/triplescore", "the triplescore `program`")
	model := flag.String("model", "model", "model `folder`")
	folder := flag.String("data", "", "the data `folder` that it was trained on")
	only := flag.String("only", "rate,latency,search,memory", "`jobs` to run, with commas; there is also retrain")
	flag.DurationVar(&t.duration, "time", 5*time.Second, "length of each timed run")
	flag.IntVar(&t.requests, "requests", 1_000_000, "`number` of requests in the memory job")
	flag.Parse()
	debug.SetGCPercent(400)
	if err := t.run(*binary, *model, *folder, *only); err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func (t *target) run(binary, model, folder, only string) error {
	if err := t.readSubjects(folder); err != nil {
		return err
	}
	server := exec.Command(binary, "serve", "--addr", "127.0.0.1:0", "--json", "--quiet", "--model", model)
	if strings.Contains(only, "retrain") {
		server.Args = append(server.Args, "--data", folder)
	}
	server.Stderr, server.Env = os.Stderr, append(os.Environ(), "TRIPLESCORE_TOKEN=")
	out, err := server.StdoutPipe()
	if err = cmp.Or(err, server.Start()); err != nil {
		return err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	var started struct{ URL string }
	if err := json.NewDecoder(out).Decode(&started); err != nil {
		return fmt.Errorf("the server did not start: %w", err)
	}
	t.url, t.pid = started.URL, server.Process.Pid
	// This waits for the index of names.
	if err := t.call("/v1/model", nil, nil); err != nil {
		return err
	}
	for name := range strings.SplitSeq(only, ",") {
		if jobs[name] == nil {
			return fmt.Errorf("there is no job %q", name)
		} else if err := jobs[name](t); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (t *target) readSubjects(dir string) error {
	folder, err := data.FindFolder(dir, data.Files{})
	if err != nil {
		return err
	}
	for _, relation := range folder.Relations {
		table, err := data.ReadTable(relation.KB, data.Pairs)
		if err != nil {
			return err
		}
		met := map[string]bool{}
		for _, row := range table.Rows {
			if !met[row.Subject] {
				met[row.Subject], t.known = true, append(t.known, ensemble.Request{Relation: relation.Name, Subject: row.Subject})
			}
		}
	}
	return nil
}
