package model

import (
	"context"
	"encoding"
	"errors"
	"fmt"
	"sync"

	"rnago/internal/numeric/parallel"
	"rnago/internal/numeric/wire"
)

// A Part is a section with its decoder. A model checks and decodes a part once, when it is first asked for.
type Part[T any] struct {
	Name   SectionName
	Decode func(m *Model, data []byte) (T, error)
}

// Columns returns the part that read decodes from a run of columns.
func Columns[T any](name SectionName, read func(*Reader) T) Part[T] {
	return Part[T]{name, func(m *Model, data []byte) (T, error) {
		r := &Reader{Reader: wire.NewReader(data), Model: m}
		value := read(r)
		if r.err != nil {
			return value, r.err
		}
		return value, r.Close()
	}}
}

// Unmarshaled returns the part of a type that decodes itself.
func Unmarshaled[T any, P interface {
	*T
	encoding.BinaryUnmarshaler
}](name SectionName) Part[P] {
	return Part[P]{name, func(_ *Model, data []byte) (P, error) {
		value := P(new(T))
		return value, value.UnmarshalBinary(data)
	}}
}

// In reports whether the model has the part.
func (p Part[T]) In(m *Model) bool { return m.sections[p.Name] != nil }

// Of returns the model's part. The error, also for a missing part, wraps [ErrCorrupt] or [ErrNewerFormat].
func (p Part[T]) Of(m *Model) (T, error) {
	once, ok := m.decoded.Load(p.Name)
	if !ok {
		once, _ = m.decoded.LoadOrStore(p.Name, sync.OnceValues(func() (T, error) { return p.decode(m) }))
	}
	return once.(func() (T, error))()
}

// Must is [Part.Of] for a model that has passed [Model.Load] with this part, or [Model.Verify]. Otherwise it may panic.
func (p Part[T]) Must(m *Model) T {
	value, err := p.Of(m)
	if err != nil {
		panic(err)
	}
	return value
}

func (p Part[T]) missing(m *Model) error {
	if p.In(m) {
		return nil
	}
	return fmt.Errorf("%w: section %s is missing", ErrCorrupt, p.Name)
}

func (p Part[T]) decode(m *Model) (value T, err error) {
	if err := p.missing(m); err != nil {
		return value, err
	}
	data, err := m.sections[p.Name]()
	if err == nil {
		value, err = p.Decode(m, data)
	}
	if err != nil && !errors.Is(err, ErrCorrupt) && !errors.Is(err, ErrNewerFormat) {
		err = fmt.Errorf("%w: section %s: %w", ErrCorrupt, p.Name, err)
	}
	return value, err
}

// A Loader is a [Part] of any type.
type Loader interface{ load(*Model) error }

func (p Part[T]) load(m *Model) (err error) {
	if p.In(m) {
		_, err = p.Of(m)
	}
	return err
}

// Load decodes, in parallel, those of the parts that the model has.
func (m *Model) Load(parts ...Loader) error {
	return parallel.Try(context.Background(), len(parts), func(i int) error { return parts[i].load(m) })
}
