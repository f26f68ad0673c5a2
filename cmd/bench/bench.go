package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
)

// A bench is what the jobs share.
type bench struct {
	options
	runner
	*inputs
	peers *peers
	// coldTrain trains the model in modelDir, when a job first needs it.
	coldTrain func() (measurement, error)

	comparisons, engineRuns table
}

func newBench(ctx context.Context, o options, scratch string) (*bench, error) {
	if _, err := exec.LookPath(o.binary); err != nil {
		return nil, fmt.Errorf("%w; build it with make build", err)
	}
	in, err := prepareInputs(o.shared, scratch)
	if err != nil {
		return nil, err
	}
	b := &bench{
		options: o, runner: runner{ctx, scratch}, inputs: in,
		comparisons: table{header: []string{"work", "our time", "our peak memory", "beside", "its time", "ratio", "target", "aim"}},
		engineRuns:  table{header: []string{"method", "engine", "training", "whole process", "peak memory", "wordsim353", "analogies"}},
	}
	b.peers = findPeers(b.runner, o, in.sentences())
	b.coldTrain = sync.OnceValues(b.runTrain)
	return b, nil
}

func (b *bench) modelDir() string { return filepath.Join(b.scratch, "model") }

// ours runs triplescore.
func (b *bench) ours(args ...string) (measurement, error) {
	return b.measure(b.binary, append(args, "--threads", fmt.Sprint(threads), "--verbose")...)
}

func (b *bench) printSetting() {
	fmt.Printf("- Hardware: %s, %d cores; %d threads used\n", cpuModel(), runtime.NumCPU(), threads)
	fmt.Printf("- Go: %s, %s/%s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	fmt.Printf("- Peers: %s\n", b.peers.description)
	fmt.Printf("- Data: %s\n", b.origin)
	fmt.Println("- Peak memory is the whole process's resident set, mapped files included.")
}
