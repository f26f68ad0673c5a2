package data

import "fmt"

// MaxScore is the top of the scale: all seven judges call the value primary.
const MaxScore = 7

// Limits on input. Anything larger is refused.
const (
	MaxRowBytes         = 1 << 20  // a line of a table or of facts
	MaxTextBytes        = 64 << 20 // a sentence or an article
	MaxNameBytes        = 1024     // a subject or a value
	MaxValuesPerSubject = 1000
)

// A Triple is a subject and a value. The relation is that of the file or call it is in.
type Triple struct {
	Subject string `json:"subject"`
	Value   string `json:"value"`
}

// A Position is a place in an input file. Line 0 means the whole file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf returns an *Error at p.
func (p Position) Errorf(format string, args ...any) error {
	return &Error{p, fmt.Errorf(format, args...)}
}

// An Error is a fault in an input file.
type Error struct {
	Position
	Err error
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Err.Error()
	}
	return e.String() + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// A Row is a line of a table. Names are as they were typed.
type Row struct {
	Position
	Triple
	// Score is set in tables of kind Scored.
	Score int
	// Raw is the unrounded score that may follow it, as in the output of predict with details, and else the score.
	Raw float64
	// Votes is set in tables of kind Votes.
	Votes float64
	// SubjectID and ValueID are set, as they were written, when a SPARQL export has them beside the names.
	SubjectID, ValueID string
	// Titled says that Subject is the title of its Wikipedia article, which no label can replace.
	Titled bool
}
