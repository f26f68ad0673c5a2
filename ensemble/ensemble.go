// Package ensemble is the library's front door: it trains a triple scorer, stores it and runs it.
//
// Train takes a data folder to a model folder, and Load opens one. A Model predicts, ranks and
// explains. RegisterFamily and RegisterLearner extend what is trained.
//
// The sub-packages do the work: pipeline and training build what sees no judgment, catalog lists
// the families and scorers, extract computes signals, stack fits and combines the scorers, eval
// measures them and report draws the result.
package ensemble

import (
	"github.com/triplescore/triplescore/ensemble/catalog"
	"github.com/triplescore/triplescore/ensemble/eval"
	"github.com/triplescore/triplescore/ensemble/extract"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/ensemble/training"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/models"
)

// The types that this package's functions take and return.
type (
	// Settings are everything that training depends on. Start from Defaults.
	Settings = training.Settings
	// A Report says what was trained on, and how well each scorer did out of fold.
	Report = eval.Report
	// A Prediction is the score of a triple.
	Prediction = extract.Prediction
	// A Share is what a signal, a base scorer or an adjustment adds to a score.
	Share = stack.Share
)

// Defaults leave only Data to be set.
func Defaults() Settings { return training.Defaults() }

// Scorers names them all.
func Scorers() []string { return catalog.Current().ScorerNames() }

// RegisterFamily adds a feature family, which a training has if Settings.With names it. A program
// that loads the model must register it too.
func RegisterFamily(family features.Family) error {
	return catalog.AddFamily(knowledge.FromDocument(family))
}

// RegisterLearner adds a learner over all signals, as a scorer and a member of the ensemble. Its fitted
// model is stored by its exported fields. A program that loads the model must register it too.
func RegisterLearner(name string, learner models.Learner) error {
	return catalog.AddLearner(name, learner)
}
