package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/BurntSushi/toml"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/ensemble/pipeline"
	"github.com/triplescore/triplescore/internal/store"
)

// config is the file of --config.
type config struct {
	ensemble.Settings
	Threads int `toml:"threads"`
}

type app struct {
	config
	configFile                        string
	configuresModel, configuresTarget bool
	json, quiet, verbose              bool

	observer pipeline.Observer
	// out keeps its first error, and main reports it.
	out     *bufio.Writer
	started bool
}

const maxThreads = 1024

func newApp() *app {
	return &app{config: config{Settings: ensemble.Defaults()}, out: bufio.NewWriterSize(guarded(os.Stdout), 64<<10)}
}

func (a *app) addCommonFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print results as JSON")
	flags.Uint64Var(&a.Seed, "seed", a.Seed, "seed of every random choice")
	flags.IntVar(&a.Threads, "threads", 0, "number of threads (default: all cores)")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "log only warnings, and show no progress")
	flags.BoolVar(&a.verbose, "verbose", false, "also log each reused stage, and the time of each task")
	flags.StringVar(&a.configFile, "config", "", "TOML `file` of settings; flags win")
}

// start runs once the flags have been parsed.
func (a *app) start(command *cobra.Command, _ []string) error {
	if err := cmp.Or(command.ValidateRequiredFlags(), command.ValidateFlagGroups()); err != nil {
		return err
	}
	a.started = true
	if a.configFile != "" {
		if err := a.readConfig(command.Flags()); err != nil {
			return err
		}
	}
	if a.Threads < 0 || a.Threads > maxThreads {
		return usagef("threads must be from 1 to %d, not %d", maxThreads, a.Threads)
	}
	runtime.GOMAXPROCS(a.Threads)
	a.observer = newObserver(a.quiet, a.verbose)
	return usage(a.Validate())
}

// readConfig decodes the file over the defaults, and then sets the given flags again.
func (a *app) readConfig(flags *pflag.FlagSet) error {
	var restore []func() error
	flags.Visit(func(f *pflag.Flag) {
		if list, ok := f.Value.(pflag.SliceValue); ok {
			given := slices.Clone(list.GetSlice())
			restore = append(restore, func() error { return list.Replace(given) })
		} else {
			given := f.Value.String()
			restore = append(restore, func() error { return f.Value.Set(given) })
		}
	})
	var meta toml.MetaData
	err := data.WithText(a.configFile, nil, func(r io.Reader) (err error) {
		if meta, err = toml.NewDecoder(r).Decode(&a.config); err != nil {
			return fmt.Errorf("%s: %w", a.configFile, err)
		} else if unknown := meta.Undecoded(); len(unknown) > 0 {
			return fmt.Errorf("%s: there is no setting %q", a.configFile, unknown[0].String())
		}
		return nil
	})
	a.configuresTarget = meta.IsDefined("target")
	// A path in the file is relative to the file.
	paths := append(a.Files.Each(), &a.Data)
	if meta.IsDefined("model") {
		paths, a.configuresModel = append(paths, &a.Model), true
	}
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(filepath.Dir(a.configFile), *path)
		}
	}
	for _, set := range restore {
		err = cmp.Or(err, set())
	}
	return err
}

// useData falls back on the embedded sample.
func (a *app) useData(command *cobra.Command, _ []string) error {
	if a.Data != "" {
		return nil
	} else if command.Flags().Changed("data") {
		return usagef("--data is empty; name a folder, or leave the flag out to use the sample")
	}
	a.Sample = true
	return nil
}

// show prints a result as JSON, or else calls text.
func (a *app) show(result any, text func()) error {
	if !a.json {
		text()
		return nil
	}
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// withModel loads the model for the length of work.
func (a *app) withModel(work func(*ensemble.Model) error) error {
	collectSeldom()
	model, err := ensemble.Load(a.Model)
	if err != nil {
		return err
	}
	defer model.Close()
	return work(model)
}

// checkOutput refuses, before any work, an output that could not be written or would replace an input.
func (a *app) checkOutput(path string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return store.CheckOutput(path, slices.Concat(inputs, store.Paths(a.Model), []string{a.configFile}))
}
