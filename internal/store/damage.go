package store

import (
	"fmt"
	"runtime/debug"
)

// A DamageError says that a stored file is not as it was written.
type DamageError struct {
	Path  string
	Cause string
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s: the model is damaged (%s); run train again, or restore it from a copy", e.Path, e.Cause)
}

func damaged(path, cause string) { panic(&DamageError{Path: path, Cause: cause}) }

// Guard starts a call that reads stages: "defer store.Guard(&err)()". It turns a failed check,
// or the fault of reading a file that has been cut short, into an error. Other panics go on.
func Guard(err *error) func() {
	before := debug.SetPanicOnFault(true)
	return func() {
		debug.SetPanicOnFault(before)
		switch p := recover().(type) {
		case nil:
		case *DamageError:
			*err = p
		case interface{ Addr() uintptr }:
			*err = &DamageError{stagesName, "a file was cut short while it was in use"}
		default:
			panic(p)
		}
	}
}
