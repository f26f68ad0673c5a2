package training

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/mapping"
	"github.com/triplescore/triplescore/ensemble/pipeline"
)

// Settings are everything that training depends on. Start from Defaults.
type Settings struct {
	pipeline.Settings
	Folds   int `toml:"folds"`
	Repeats int `toml:"repeats"`
	// Combiner is Linear or Average.
	Combiner string         `toml:"combiner"`
	Target   mapping.Target `toml:"target"`
	// Mapping, if set, is that of each relation's default scorer, in place of calibrated.
	Mapping mapping.Name `toml:"mapping"`
	Clip    mapping.Clip `toml:"clip"`
	// With adds feature families, and Without takes default ones from the general learners.
	With    []string `toml:"with"`
	Without []string `toml:"without"`
	// Scorers are added to a training without an ensemble, which otherwise has only the defaults and the baselines.
	Scorers []string `toml:"scorers"`
}

// The combiners.
const (
	Linear  = "linear"
	Average = "average"
)

// Limits on cross-validation.
const (
	MaxFolds   = 1000
	MaxRepeats = 100
)

// Defaults leave only Data to be set.
func Defaults() Settings {
	return Settings{
		Settings: pipeline.Settings{Model: "model", Seed: 1},
		Folds:    5, Repeats: 1, Combiner: Linear, Target: mapping.Balanced,
	}
}

// Validate names the first setting that is wrong.
func (s Settings) Validate() error {
	switch {
	case s.Folds < 2 || s.Folds > MaxFolds:
		return fmt.Errorf("folds must be from 2 to %d, not %d", MaxFolds, s.Folds)
	case s.Repeats < 1 || s.Repeats > MaxRepeats:
		return fmt.Errorf("repeats must be from 1 to %d, not %d", MaxRepeats, s.Repeats)
	case s.Combiner != Linear && s.Combiner != Average:
		return fmt.Errorf("unknown combiner %q; choose %s or %s", s.Combiner, Linear, Average)
	}
	all := catalog.Current()
	return cmp.Or(checkFamilies(s.With, catalog.Names(slices.Concat(all.Optional, all.Signals))), checkFamilies(s.Without, all.Removable()),
		all.Validate(s.Scorers...), s.Target.Validate(), s.Mapping.Validate(), s.Settings.Validate())
}

func checkFamilies(names, choices []string) error {
	for _, name := range names {
		if !slices.Contains(choices, name) {
			return fmt.Errorf("the feature family %q is not one of %v", name, choices)
		}
	}
	return nil
}
