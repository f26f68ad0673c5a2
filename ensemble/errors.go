package ensemble

import (
	"errors"
	"fmt"
	"strings"

	"github.com/triplescore/triplescore/data"
)

// ErrBuiltin is the error of asking the built-in model about subjects.
var ErrBuiltin = errors.New("the built-in model knows no subjects, and scores only texts; train a model for this")

// ErrNoVectors says that a model was trained without the vectors that Neighbors searches.
var ErrNoVectors = errors.New("the model has no such vectors, since its scorers read none")

// An UnknownRelationError names a relation that the model lacks.
type UnknownRelationError struct {
	Relation string
	Known    []string
}

func (e *UnknownRelationError) Error() string {
	return fmt.Sprintf("the model has no relation %q; it has %s", e.Relation, strings.Join(e.Known, ", "))
}

// An UnknownNameError names a subject or a value that the model lacks.
type UnknownNameError struct {
	// Role is "subject", or the relation of a value.
	Role, Name string
	// Like are known names that it may be a misspelling of.
	Like []string
}

func (e *UnknownNameError) Error() string {
	if e.Like == nil {
		return fmt.Sprintf("unknown %s %q", e.Role, e.Name)
	}
	return fmt.Sprintf("unknown %s %q; did you mean %s?", e.Role, e.Name, strings.Join(e.Like, ", or "))
}

func unknownName(role, typed string, lists ...data.Names) error {
	e := &UnknownNameError{Role: role, Name: typed}
	for i := 0; i < len(lists) && e.Like == nil; i++ {
		e.Like = lists[i].Suggest(typed)
	}
	return e
}

// A NoValuesError says that a known subject is not in a relation's knowledge base.
type NoValuesError struct{ Subject, Relation string }

func (e *NoValuesError) Error() string {
	return fmt.Sprintf("%s has no %s in the knowledge base; predict, or explain with a value, can score one", e.Subject, e.Relation)
}
