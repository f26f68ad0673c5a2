// Package mapping turns a scorer's real-valued output into a whole score from 0 to 7.
package mapping

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/triplescore/triplescore/data"
)

// A Name is that of a mapping.
type Name string

// The mappings. s is the estimate's Score. Where a formula would divide by zero or take the
// logarithm of zero, the result is 0, except that minmax gives 7 to equal scores above 0.
const (
	Calibrated Name = "calibrated" // the score with the least expected loss
	Round      Name = "round"      // floor(s + 1/2)
	MinMax     Name = "minmax"     // floor(7 (s − low) / (high − low)); Booth (2018), equation 4.5
	MapLin     Name = "maplin"     // floor(7 s / high); Bast et al. (2015)
	MapLog     Name = "maplog"     // floor(log2(2⁷ s / high)); Bast et al. (2015)
	MapScale   Name = "mapscale"   // floor(8 s / total − ε); Ding et al. (2017)
)

// Names lists the mappings.
var Names = []Name{Calibrated, Round, MinMax, MapLin, MapLog, MapScale}

// Validate accepts the empty name, which stands for a scorer's own mapping.
func (n Name) Validate() error {
	if n != "" && !slices.Contains(Names, n) {
		return fmt.Errorf("unknown mapping %q; choose one of %v", n, Names)
	}
	return nil
}

// An Estimate is a score on the scale of 0 to 7, beside those that it competes with.
type Estimate struct {
	Score, Low, High float64
	// Total is the score that stands for a probability of 1.
	Total float64
}

// Among places each of a subject's scores among them all.
func Among(scores []float64) []Estimate {
	estimates := make([]Estimate, len(scores))
	low, high := slices.Min(scores), slices.Max(scores)
	for i, score := range scores {
		estimates[i] = Estimate{score, low, high, data.MaxScore}
	}
	return estimates
}

// FromCounts scales a count, and the lowest, highest and total of its field, so that the highest is 7.
func FromCounts(count, low, high, total float64) Estimate {
	if high <= 0 {
		return Estimate{}
	}
	return Estimate{data.MaxScore * count / high, data.MaxScore * low / high, data.MaxScore, data.MaxScore * total / high}
}

// A Mapping is a Name with what it needs.
type Mapping struct {
	Name Name
	Clip Clip
	// Calibration and Target serve Calibrated.
	Calibration Calibration
	Target      Target
}

// epsilon keeps a quotient that should be whole from falling just below it.
const epsilon = 1e-9

// Apply maps one estimate.
func (m Mapping) Apply(e Estimate) int {
	var x float64
	switch {
	case m.Name == Calibrated:
		x = float64(m.Calibration.best(e.Score, m.Target))
	case e.Score <= 0:
	case m.Name == Round:
		x = e.Score + 0.5
	case m.Name == MinMax && e.High == e.Low:
		x = data.MaxScore
	case m.Name == MinMax:
		x = data.MaxScore * (e.Score - e.Low) / (e.High - e.Low)
	case m.Name == MapLin:
		x = data.MaxScore * e.Score / e.High
	case m.Name == MapLog:
		x = data.MaxScore + math.Log2(e.Score/e.High)
	case m.Name == MapScale:
		x = (data.MaxScore+1)*e.Score/e.Total - 2*epsilon
	}
	clip := cmp.Or(m.Clip, Clip{0, data.MaxScore})
	return min(max(int(math.Floor(x+epsilon)), clip.Low), clip.High)
}

func (m Mapping) String() string {
	if m.Clip == (Clip{}) {
		return string(m.Name)
	}
	return string(m.Name) + " " + m.Clip.String()
}

// A Clip is a range that scores are forced into. The zero Clip is none.
type Clip struct{ Low, High int }

func (c Clip) String() string {
	if c == (Clip{}) {
		return ""
	}
	return fmt.Sprintf("%d-%d", c.Low, c.High)
}

// MarshalText implements encoding.TextMarshaler.
func (c Clip) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a range such as 2-5.
func (c *Clip) UnmarshalText(text []byte) error {
	if len(text) != 3 || text[1] != '-' || text[0] < '0' || text[0] >= text[2] || text[2] > '0'+data.MaxScore {
		return fmt.Errorf("%q is not a range within 0-%d, such as 2-5", text, data.MaxScore)
	}
	*c = Clip{int(text[0] - '0'), int(text[2] - '0')}
	return nil
}
