package catalog

import (
	"github.com/triplescore/triplescore/ensemble/baseline"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/opening"
)

// Builtin is the model in the program: a scorer without judgments, over families that need only a document.
var Builtin = struct {
	Families []features.Family
	Scorer   stack.Definition
}{[]features.Family{opening.Family}, baseline.Definitions[3]}
