package store

import "fmt"

// A DamageError says that a stored file is not as it was written.
type DamageError struct {
	Path  string
	Cause string
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s: the model is damaged (%s); run train again, or restore it from a copy", e.Path, e.Cause)
}

func damaged(path, cause string) { panic(&DamageError{Path: path, Cause: cause}) }

// Recover, when deferred, turns a damaged read into an error. Other panics go on.
func Recover(err *error) {
	switch p := recover().(type) {
	case nil:
	case *DamageError:
		*err = p
	default:
		panic(p)
	}
}
