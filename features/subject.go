package features

// A Subject is the evidence about one subject, for one relation. Each piece is
// gathered when it is first asked for, so a Subject belongs to one goroutine.
type Subject struct {
	Name string
	Part int
	// Entity is its number in the corpus's index, or -1 if its document is not from there.
	Entity int
	// InKB says that the knowledge base has its values, so that they are known to be all.
	InKB bool
	// Anonymous says that its name is a guess, by which nothing may be looked up.
	Anonymous bool
	Reader    *Reader

	load     func() *Document
	document lazy[*Document]
	opening  lazy[Opening]
	listed   lazy[map[uint32]*Witnesses]
	memos    []memo
}

type lazy[T any] struct {
	value T
	known bool
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.known {
		l.value, l.known = compute(), true
	}
	return l.value
}

// Document is the subject's text.
func (s *Subject) Document() *Document { return s.document.get(s.load) }

// A Memo names something about a subject that several families read, so that it is computed once.
// Its address is its identity.
type Memo[T any] struct{ _ byte }

type memo struct{ key, value any }

// Of returns what compute gave when it was first called for the subject.
func (m *Memo[T]) Of(s *Subject, compute func() T) T {
	for _, known := range s.memos {
		if known.key == m {
			return known.value.(T)
		}
	}
	value := compute()
	s.memos = append(s.memos, memo{m, value})
	return value
}
