package catalog

import (
	"slices"
	"testing"
)

func TestAPlanHasJustTheFamiliesThatItsScorersRead(t *testing.T) {
	families := func(r Request) []string { return Names(Current().Plan(r).Families) }
	if got := families(Request{Scorers: []string{"constant", "thesis"}}); !slices.Equal(got, []string{"thesis"}) {
		t.Errorf("the thesis reads %v", got)
	}
	ridge := Request{Scorers: []string{"ridge"}, Judged: []string{"job"}, HasVotes: true, Facts: true}
	all := families(ridge)
	ridge.Without, ridge.With = []string{"tfidf", "embedding"}, []string{"name"}
	fewer := families(ridge)
	for name, want := range map[string][2]bool{"tfidf": {true, false}, "embedding": {true, false}, "name": {false, true}, "paths": {true, true}, "vectors": {}} {
		if got := [2]bool{slices.Contains(all, name), slices.Contains(fewer, name)}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestAPlanSaysWhyAScorerDropsOut(t *testing.T) {
	all := Current().ScorerNames()
	p := Current().Plan(Request{Scorers: all, Judged: []string{"job"}, HasVotes: true})
	for name, want := range map[string]Lack{"radicchio-average": NoFacts, "path-ranking": NoFacts, "entity-classifier": NoFamily} {
		if got := p.Dropped[name]; got == nil || got.Lack != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if p.Dropped[Ensemble] != nil {
		t.Error("the ensemble should do without facts")
	}
	if got := Current().Plan(Request{Scorers: all}).Dropped[Ensemble]; got == nil || got.Lack != NoJudgments {
		t.Errorf("without judgments, got %v", got)
	}
}
