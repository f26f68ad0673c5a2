package holders_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/features/holders"
	"github.com/triplescore/triplescore/features/internal/featuretest"
)

// guild has sailors and bakers whose texts are of their trade, and who are named as that first. The sailors also
// fish. X's text names no trade, and Y has facts alone.
func guild(ownValues string) featuretest.World {
	var articles, kb, facts strings.Builder
	article := func(title, text string) { fmt.Fprintf(&articles, "{\"title\":%q,\"text\":%q}\n", title, title+text) }
	for i := range 40 {
		article(fmt.Sprint("S", i), " is a sailor and teacher who crossed the ocean by ship, with mast and anchor.")
		article(fmt.Sprint("B", i), " is a baker and teacher who made bread from flour and yeast in an oven.")
		fmt.Fprintf(&kb, "S%d: Sailor, Fisher, Teacher\nB%d: Baker, Teacher\nF%d: Sailor\nG%d: Baker\n", i, i, i, i)
		fmt.Fprintf(&facts, "F%d\tserved on\tBounty\nG%d\towned\tMill\n", i, i)
	}
	article("X", " loved ships, oceans, masts and anchors.")
	return featuretest.World{Articles: articles.String(), KB: kb.String() + "X: " + ownValues + "\n", Facts: facts.String() + "Y\tserved on\tBounty\n"}
}

func TestHoldersTeach(t *testing.T) {
	r := guild("Sailor, Baker").Relation(t)
	r.Signals(holders.Family, "X", "Sailor", "Baker").CheckFirstWins(t, "likeness")
	r.Signals(holders.Family, "Y", "Sailor", "Baker").CheckFirstWins(t, "likeness")
	r.Signals(holders.Family, "X", "Baker", "Teacher").CheckFirstWins(t, "leads")
	r.Signals(holders.Family, "X", "Teacher", "Fisher").CheckFirstWins(t, "named")
	r.Signals(holders.Family, "X", "Fisher", "Baker", "Sailor").CheckFirstWins(t, "company")
	r.Signals(holders.Family, "X", "Unheard Of").Check(t, featuretest.Columns{"likeness": {0}, "leads": {0}, "frequency": {0}})
	r.Signals(holders.Family, "Nobody", "Sailor").Check(t, featuretest.Columns{"likeness": {0}})
}

func TestOwnRowsAreNoEvidence(t *testing.T) {
	signals := func(held string) featuretest.Columns {
		return guild(held).Relation(t).Signals(holders.Family, "X", "Sailor", "Baker", "Fisher")
	}
	signals("Baker, Fisher").Check(t, signals("Teacher"))
}
