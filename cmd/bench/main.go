// Bench times triplescore and the Python tools in turn, and prints Markdown tables.
//
//	go run ./cmd/bench -binary bin/triplescore [-python PATH] [-only cbow,index]
//
// With TRIPLESCORE_SHARED set, the data is that folder's cup/, with the sentences
// decompressed beforehand, and the peers are its peers/peers.py. Without it,
// triplescore is timed alone on a generated folder. Both sides get two threads.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// threads is as in peers.py.
const threads = 2

type options struct {
	binary, python, shared string
	slice, epochs          int
}

type job struct {
	name string
	run  func(*bench) error
}

var (
	// score, lda and the imports are last because they swell this process, which hides the peak memory of small children.
	jobs = []job{
		{"cbow", (*bench).cbow},
		{"index", (*bench).index},
		{"skipgram", (*bench).skipGram},
		{"glove", (*bench).glove},
		{"unjudged", (*bench).trainUnjudged},
		{"small", (*bench).trainSmall},
		{"train", (*bench).train},
		{"retrain", (*bench).retrain},
		{"predict", (*bench).predict},
		{"queries", (*bench).queries},
		{"judgments", (*bench).manyJudgments},
		{"score", (*bench).score},
		{onRequest, (*bench).engines},
		{"lda", (*bench).lda},
		{"import-xml", (*bench).importXML},
		{"import-json", (*bench).importJSON},
	}
	errUsage = errors.New("wrong call")
)

// onRequest is the job that runs only when it is named: wego takes long.
const onRequest = "engines"

func jobNames() (names []string) {
	for _, j := range jobs {
		names = append(names, j.name)
	}
	return names
}

func main() {
	o := options{shared: os.Getenv("TRIPLESCORE_SHARED")}
	flag.StringVar(&o.binary, "binary", "bin/triplescore", "the triplescore `program` to time")
	flag.StringVar(&o.python, "python", "python3", "a Python `program` that has gensim and scikit-learn")
	flag.IntVar(&o.slice, "slice", 100_000, "`sentences` for the engines job; skipgram takes a fifth as many")
	flag.IntVar(&o.epochs, "epochs", 1, "word2vec epochs of the engines job")
	only := flag.String("only", "", "`jobs` to run, with commas: "+strings.Join(jobNames(), ", ")+" (default: all but "+onRequest+")")
	flag.Parse()

	chosen, err := chooseJobs(*only)
	if flag.NArg() > 0 || o.slice < 1 || o.epochs < 1 {
		err = fmt.Errorf("%w: there are only flags, and their numbers are 1 or more", errUsage)
	}
	if err == nil {
		err = run(o, chosen)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		if errors.Is(err, errUsage) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func chooseJobs(only string) ([]job, error) {
	if only == "" {
		return slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return j.name == onRequest }), nil
	}
	names := strings.Split(only, ",")
	for _, name := range names {
		if !slices.Contains(jobNames(), name) {
			return nil, fmt.Errorf("%w: no job %q; choose from %s", errUsage, name, strings.Join(jobNames(), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return !slices.Contains(names, j.name) }), nil
}

// run goes on after a job fails, so that one fault does not waste the others' minutes.
func run(o options, chosen []job) (err error) {
	runtime.GOMAXPROCS(threads)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "triplescore-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	b, err := newBench(ctx, o, scratch)
	if err != nil {
		return err
	}
	b.printSetting()
	for _, j := range chosen {
		if failure := j.run(b); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", j.name, failure))
		}
		if ctx.Err() != nil {
			err = errors.New("interrupted")
			break
		}
	}
	b.comparisons.print()
	b.engineRuns.print()
	return err
}
