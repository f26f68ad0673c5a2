package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/ensemble"
	"github.com/triplescore/triplescore/judge"
)

// A failure is the body of every answer whose status is not 200.
type failure struct {
	Message string   `json:"error"`
	Like    []string `json:"like,omitempty" jsonschema:"known names that an unknown one may be a misspelling of"`
	status  int
}

func (f *failure) Error() string { return f.Message }

func refuse(status int, format string, args ...any) *failure {
	return &failure{Message: fmt.Sprintf(format, args...), status: status}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// failureOf gives an error its status. One that is not known to be the caller's fault is the server's.
func failureOf(err error) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	f := &failure{Message: err.Error(), status: http.StatusInternalServerError}
	unknown, isUnknown := errors.AsType[*ensemble.UnknownNameError](err)
	input, isInput := errors.AsType[*data.Error](err)
	switch {
	case isUnknown:
		f.status, f.Like = http.StatusNotFound, unknown.Like
	case is[*ensemble.UnknownRelationError](err), is[*ensemble.NoValuesError](err), errors.Is(err, ensemble.ErrBuiltin):
		f.status = http.StatusNotFound
	case is[*ensemble.RequestError](err), is[*data.AmbiguousError](err), isInput && input.File == "":
		f.status = http.StatusBadRequest
	case errors.Is(err, judge.ErrJudged), errors.Is(err, judge.ErrEdited):
		f.status = http.StatusConflict
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return refuse(http.StatusServiceUnavailable, "there was no answer within the limit of %v; ask for less at once, or try again", maxTime)
	}
	return f
}

func writeError(w http.ResponseWriter, f *failure) { writeJSON(w, f.status, f) }
