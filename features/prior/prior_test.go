package prior_test

import (
	"testing"

	"github.com/triplescore/triplescore/features/internal/featuretest"
	"github.com/triplescore/triplescore/features/prior"
)

// X alone holds both, and must not learn that from itself.
func TestOwnPairIsUnseen(t *testing.T) {
	if got := featuretest.Planted(t).Signals(prior.Family, "X", "Sailor", "Baker")["general"]; got[0] > 0.04 {
		t.Errorf("P(Sailor | Baker) is %v", got[0])
	}
}
