// Suite measures the scorers for any relation on ten labelled sets and the Cup, or fits their weights again.
//
//	go run ./cmd/suite SHARED
//	go run ./cmd/suite -fit ensemble/labelfree/weights.json SHARED
//
// SHARED holds the folders suite and cup. docs/results.md describes them.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/triplescore/triplescore/ensemble/labelfree"
)

func main() {
	weights := flag.String("fit", "", "write newly fitted weights to this `file`, and measure nothing")
	cache := flag.String("cache", "", "keep the stages in this `folder` for the next run")
	flag.Parse()
	if flag.NArg() != 1 || flag.Arg(0) == "" {
		fmt.Fprintln(os.Stderr, "Usage: suite [-fit FILE] [-cache DIR] SHARED\n\nSHARED holds the folders suite and cup. make takes it from TRIPLESCORE_SHARED.")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *cache, *weights); err != nil {
		fmt.Fprintln(os.Stderr, "suite:", err)
		os.Exit(1)
	}
}

func run(shared, cache, weights string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if cache == "" {
		if cache, err = os.MkdirTemp("", "triplescore-suite-"); err != nil {
			return err
		}
		defer os.RemoveAll(cache)
	}
	var all reading
	for _, s := range suite {
		if weights != "" && !s.trains {
			continue
		} else if err := all.read(ctx, s, filepath.Join(shared, "suite", s.name), filepath.Join(cache, s.name)); err != nil {
			return err
		}
	}
	if err := all.read(ctx, cup, filepath.Join(shared, cup.name), filepath.Join(cache, cup.name)); err != nil {
		return err
	}
	if weights == "" {
		return all.print(os.Stdout)
	}
	shipped, err := all.fit("")
	if err != nil {
		return err
	}
	content, err := json.MarshalIndent(shipped, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(weights, append(content, '\n'), 0o644)
}

func (all *reading) fit(leftOut string) (labelfree.Shipped, error) {
	document, documentErr := documentSignals.fit(all.document, leftOut)
	trained, trainedErr := trainedSignals.fit(all.trained, leftOut)
	return labelfree.Shipped{Document: document, Trained: trained}, errors.Join(documentErr, trainedErr)
}
