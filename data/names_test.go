package data_test

import (
	"slices"
	"testing"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/testkit"
)

func TestMatch(t *testing.T) {
	all := []string{"Ion Mureș", "Émile Roe", "Jo van Dam", "Jo Van Dam", "Ann O'Neil", "Emile Roe"}
	stage, err := testkit.Stage(t, func(w *store.Writer) error { data.PutNames(w, "n", all); return nil })
	testkit.Check(t, err)
	stored, inMemory := data.GetNames(stage, "n"), data.NameSet{}
	for _, name := range all {
		inMemory.Add(name)
	}
	for _, names := range []data.Matcher{stored, inMemory} {
		for typed, want := range map[string]string{
			"Ion Mureş": "Ion Mureș", "ion_mureș": "Ion Mureș", "E\u0301MILE\u00a0 ROE": "Émile Roe", "emile roe": "Emile Roe",
			"Jo_van_Dam": "Jo van Dam", "Ann O’Neil": "Ann O'Neil", "Ion Mures": "",
		} {
			if got, ok, err := data.Match(typed, names); err != nil || ok != (want != "") || ok && got != want {
				t.Errorf("%q: got %q, %v, %v", typed, got, ok, err)
			}
		}
		_, _, err := data.Match("jo van dam", names)
		testkit.Fails(t, err, "could be", "Jo Van Dam")
	}
	if got := stored.Suggest("Ann ONeal"); !slices.Equal(got, []string{"Ann O'Neil"}) {
		t.Errorf("suggested %q", got)
	}
}
