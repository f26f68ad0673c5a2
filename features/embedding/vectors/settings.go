package vectors

import "fmt"

// The methods.
const (
	CBOW     = "cbow"
	SkipGram = "skipgram"
	GloVe    = "glove"
)

// The engines.
const (
	Native = "native"
	Wego   = "wego"
)

// Limits on settings and files.
const (
	MaxDimension = 4096
	MaxWindow    = 1000
	MaxEpochs    = 10_000
)

// Settings choose how vectors are trained.
type Settings struct {
	Method    string // CBOW, SkipGram or GloVe
	Engine    string // Native or Wego
	Dimension int
	Window    int // the most context words on each side
	Epochs    int
	Seed      uint64
}

// Validate names the first setting that is wrong.
func (s Settings) Validate() error {
	switch {
	case s.Method != CBOW && s.Method != SkipGram && s.Method != GloVe:
		return fmt.Errorf("unknown embedding method %q: use %s, %s or %s", s.Method, CBOW, SkipGram, GloVe)
	case s.Engine != Native && s.Engine != Wego:
		return fmt.Errorf("unknown embedding engine %q: use %s or %s", s.Engine, Native, Wego)
	case s.Dimension < 1 || s.Dimension > MaxDimension:
		return fmt.Errorf("embedding dimension is %d: use 1 to %d", s.Dimension, MaxDimension)
	case s.Window < 1 || s.Window > MaxWindow:
		return fmt.Errorf("embedding window is %d: use 1 to %d", s.Window, MaxWindow)
	case s.Epochs < 1 || s.Epochs > MaxEpochs:
		return fmt.Errorf("embedding epochs is %d: use 1 to %d", s.Epochs, MaxEpochs)
	}
	return nil
}
