package features

import (
	"fmt"

	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/models/wordtable"
)

// Version is raised when any family computes other signals from the same stages, so that
// nothing which was learned from the old ones is reused.
const Version = 1

// Program names what is built into the program and shapes all signals, for the key of a stage.
func Program() string { return fmt.Sprint(Version, " ", wordtable.Digest(), " ", language.Digest()) }
