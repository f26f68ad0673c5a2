package catalog

import (
	"github.com/triplescore/triplescore/ensemble/labelfree"
	"github.com/triplescore/triplescore/ensemble/stack"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/salience"
)

// Builtin is the model in the program: a scorer without judgments, over families that need only a document.
var Builtin = struct {
	Families []features.Family
	Scorer   stack.Definition
}{[]features.Family{salience.Family}, shipped.Document.Fixed("built-in")}

var shipped = labelfree.Builtin()
