// Generate writes a made-up data folder like the WSDM Cup's, for measuring speed and memory.
//
//	go run ./cmd/generate -scale 0.1 -seed 1 DIR
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/triplescore/triplescore/internal/synthetic"
)

func main() {
	scale := flag.Float64("scale", 0.1, "size, where 1 is the Cup's: 33 million sentences, 4.4 GB")
	seed := flag.Uint64("seed", 1, "seed of every random choice")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: generate [flags] DIR\n\nFills a new or empty folder with made-up data, for measuring speed and memory only.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := synthetic.Generate(flag.Arg(0), *scale, *seed); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}
