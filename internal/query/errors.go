package query

import "fmt"

// An Error is a question that the model cannot answer as it was put. The other
// errors of this package are a *naming.Error, for an id, and those of a context.
type Error struct {
	Cause   Cause
	Message string
}

func (e *Error) Error() string { return e.Message }

// A Cause is a class of [Error].
type Cause uint8

// The causes.
const (
	Invalid      Cause = iota // the question is malformed or past a limit
	UnknownTerm               // the term is not in the model's release of GO
	Unanswerable              // the RNA or term exists, but the model has nothing to say about it
)

func (c Cause) errorf(format string, args ...any) error {
	return &Error{c, fmt.Sprintf(format, args...)}
}
