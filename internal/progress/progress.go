// Package progress lets long jobs say how far they are without knowing who listens.
//
// The listener travels in the context, as a tracer does. A context without one
// costs a job next to nothing.
package progress

import "context"

// A Listener shows progress. It must be safe for concurrent use.
type Listener interface {
	// Begin announces a stage of total steps; total is 0 if unknown.
	Begin(name string, total int64) Stage
}

// A Stage is one part of a job. It is safe for concurrent use.
type Stage interface {
	// Add records that more steps are done.
	Add(steps int64)
	// End closes the stage, whether or not it succeeded.
	End()
}

type listenerKey struct{}

// With returns a context whose stages go to l. A nil l silences them.
func With(ctx context.Context, l Listener) context.Context {
	return context.WithValue(ctx, listenerKey{}, l)
}

// Begin starts a stage on the context's listener, if it has one.
func Begin(ctx context.Context, name string, total int) Stage {
	if l, ok := ctx.Value(listenerKey{}).(Listener); ok {
		return l.Begin(name, int64(total))
	}
	return silent{}
}

type silent struct{}

func (silent) Add(int64) {}
func (silent) End()      {}
