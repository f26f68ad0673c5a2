package labelfree

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/triplescore/triplescore/ensemble/stack"
)

func tableOf(w Weights, groups ...stack.Group) stack.Table {
	t := stack.Table{Columns: w.Inputs(), Groups: groups}
	for _, g := range groups {
		t.Rows = append(t.Rows, g.Rows...)
	}
	return t
}

// groupOf makes a row for each value of the signals that are given, and zeros.
func groupOf(w Weights, signals ...map[string]float64) (g stack.Group) {
	for i, given := range signals {
		var row []float64
		for _, name := range w.Inputs() {
			row = append(row, given[name])
		}
		g.Rows, g.Names = append(g.Rows, row), append(g.Names, fmt.Sprint("value ", i))
	}
	return g
}

func drawGroup(t *rapid.T, w Weights, text float64) stack.Group {
	signals := make([]map[string]float64, rapid.IntRange(1, 6).Draw(t, "values"))
	for i := range signals {
		signals[i] = map[string]float64{}
		for _, name := range w.Inputs() {
			signals[i][name] = float64(rapid.IntRange(0, 4).Draw(t, name)) / 4
		}
		signals[i]["salience.text"] = text
	}
	return groupOf(w, signals...)
}

func TestScoresFollowTheUtilityAndSharesAddUp(t *testing.T) {
	for _, w := range []Weights{Builtin().Document, Builtin().Trained} {
		if len(w.Signals) == 0 {
			t.Fatal("weights.json has no signals")
		}
		rapid.Check(t, func(t *rapid.T) {
			m, g := w.Model(), drawGroup(t, w, rapid.SampledFrom([]float64{0.1, 0.5, 1}).Draw(t, "text"))
			m.Ranker.Offsets = map[string]float64{"value 1": rapid.SampledFrom([]float64{0, -1}).Draw(t, "offset")}
			estimates := m.Score(tableOf(w, g))[0]
			utility := func(i int) float64 { return m.Ranker.Utility(g.Rows[i][:len(w.Signals)], g.Names[i]) }
			for i, e := range estimates {
				sum := 0.0
				for _, share := range m.Shares(tableOf(w, g), i) {
					sum += share.Points
				}
				if !(math.Abs(sum-e.Score) < 1e-9) || e.Score <= 0 || e.Score >= 7 {
					t.Fatalf("the score is %v, and its shares add up to %v", e.Score, sum)
				}
				for j, other := range estimates {
					if utility(i) > utility(j)+1e-9 && e.Score <= other.Score || utility(i) == utility(j) && e.Score != other.Score {
						t.Fatalf("the utilities %v and %v score %v and %v", utility(i), utility(j), e.Score, other.Score)
					}
				}
			}
		})
	}
}

func TestWithoutTextScoresAreUsualAndStillOrdered(t *testing.T) {
	w := Builtin().Trained
	e := w.Model().Score(tableOf(w, groupOf(w, map[string]float64{"holders.company": 0.3}, nil)))[0]
	if e[0].Score <= e[1].Score || e[0].Score > 5.5 || e[1].Score < 4.5 {
		t.Errorf("scores %v", e)
	}
}

func TestVotesMoveTheScoresGradually(t *testing.T) {
	w := Builtin().Trained
	// The votes go to the value that is named second.
	g := groupOf(w, map[string]float64{"salience.text": 1}, map[string]float64{"salience.text": 1, "salience.order": -0.7})
	g.Votes = []stack.Judgment{{Place: 0, Number: 0}, {Place: 1, Number: 1}}
	lead := func(m stack.Model) float64 {
		e := m.Score(tableOf(w, g))[0]
		return e[0].Score - e[1].Score
	}
	var leads []float64
	for _, subjects := range []int{0, 1, 2, 10} {
		m, err := ranker{w}.Fit(tableOf(w, slices.Repeat([]stack.Group{g}, subjects)...), stack.Shape{})
		if err != nil {
			t.Fatal(err)
		}
		leads = append(leads, lead(m))
	}
	if leads[0] != lead(w.Model()) || leads[1] <= 0 || leads[1] >= leads[0] || leads[2] >= leads[1] || leads[3] >= 0 {
		t.Errorf("the first value leads by %v", leads)
	}
}

func TestFitScaleRecoversAScale(t *testing.T) {
	want := Scale{Usual: 0.8, Excess: 0.6, Read: -1, Gap: 0.3, Top: 1, Strength: 0.2, Sign: 0.9, Lack: -2}
	var positions []Position
	var scores []float64
	for i := range 5000 {
		unit := func(prime int) float64 { return float64(i%prime) / float64(prime-1) }
		s := Position{Text: unit(2), Gap: -4 * unit(7), Excess: unit(5) - 0.5, Strength: 3 * unit(11), Sign: unit(13), FirstSign: unit(3)}
		positions, scores = append(positions, s), append(scores, want.Score(s))
	}
	got, err := FitScale(positions, scores)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range positions {
		if math.Abs(got.Score(s)-want.Score(s)) > 0.05 {
			t.Fatalf("fitted %+v, want %+v", got, want)
		}
	}
}
