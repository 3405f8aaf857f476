package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"rnago/internal/model"
	"rnago/internal/model/modelfile"
)

const modelFolder = "models"

// modelName matches VERSION.RANDOM.rnago. The random part means that a file
// which one writer prunes is never the file that another is adding.
var modelName = regexp.MustCompile(`^\w[\w.+-]*\.[A-Z2-7]{26}\.rnago$`)

// Load returns the current model, verified, or [ErrEmpty].
func (s *Store) Load(ctx context.Context) (*model.Model, error) { return s.LoadVersion(ctx, "") }

// LoadVersion returns a model, verified. The empty version means the current one.
func (s *Store) LoadVersion(ctx context.Context, version string) (*model.Model, error) {
	entry, err := s.Find(ctx, version)
	if err != nil {
		return nil, err
	}
	return s.LoadEntry(ctx, entry)
}

// LoadParts is [Store.Load] for a caller that needs only some of the model, which load checks and decodes.
func (s *Store) LoadParts(ctx context.Context, load func(*model.Model) error) (*model.Model, error) {
	entry, err := s.Find(ctx, "")
	if err != nil {
		return nil, err
	}
	return s.loadEntry(ctx, entry, load)
}

// Find returns a version's entry. The empty version means the current one.
func (s *Store) Find(ctx context.Context, version string) (Entry, error) {
	m, err := s.Manifest(ctx)
	if err != nil {
		return Entry{}, err
	}
	entry, err := m.Find(version)
	return entry, s.fail(err)
}

// LoadEntry returns the model that an entry describes, verified.
func (s *Store) LoadEntry(ctx context.Context, entry Entry) (*model.Model, error) {
	return s.loadEntry(ctx, entry, (*model.Model).Verify)
}

func (s *Store) loadEntry(ctx context.Context, entry Entry, load func(*model.Model) error) (*model.Model, error) {
	key := modelFolder + "/" + entry.File
	data, err := s.objects.read(ctx, key)
	if err != nil {
		return nil, s.fail(err)
	}
	m, err := modelfile.Open(data)
	if err == nil {
		err = load(m)
	}
	if err == nil && m.Info.Version != entry.Version {
		err = fmt.Errorf("%w: it holds version %s", model.ErrCorrupt, m.Info.Version)
	}
	if err != nil {
		return nil, s.fail(fmt.Errorf("%s: %w", key, err))
	}
	return m, nil
}

// An Addition says what to do with a model besides keeping it.
type Addition struct {
	// Promote makes the model current in the same step.
	Promote bool
	// Replaces is the version that the caller believes current, empty for none.
	// If it is not, a promoting addition fails with [ErrSuperseded].
	Replaces string
	Note     string
}

// A File is a model's bytes, which are known to decode.
type File struct {
	data    []byte
	decoded *model.Model
}

// NewFile encodes a model and reads it back, so that no store gets a model that cannot be opened.
func NewFile(m *model.Model) (f File, err error) {
	if f.data, err = m.Encode(); err == nil {
		f.decoded, err = modelfile.Decode(f.data)
	}
	if err != nil {
		return File{}, fmt.Errorf("the model cannot be read back, so it was not stored: %w", err)
	}
	return f, nil
}

// Model returns the model as a server would read it.
func (f File) Model() *model.Model { return f.decoded }

// Add keeps a model. Adding a version again replaces its file, which repairs a
// damaged one. If ctx ends first, the store is left as it was.
func (s *Store) Add(ctx context.Context, f File, a Addition) error {
	m, data := f.decoded, f.data
	entry := Entry{
		Version: m.Info.Version, File: m.Info.Version + "." + rand.Text() + ".rnago", Size: int64(len(data)),
		Method: m.Info.Method, Created: m.Info.Created, Note: a.Note,
	}
	if !modelName.MatchString(entry.File) {
		return fmt.Errorf("%q cannot be a model's version", entry.Version)
	}
	key := modelFolder + "/" + entry.File
	if err := s.objects.create(ctx, key, data); err != nil {
		return s.fail(err)
	}
	_, err := s.update(ctx, func(next *Manifest) error {
		if slices.ContainsFunc(next.Versions, func(e Entry) bool { return e.File == entry.File }) {
			return nil // a commit that seemed to lose its race had taken effect
		}
		if a.Promote {
			if next.Current != a.Replaces {
				return s.fail(ErrSuperseded)
			}
			next.promote(entry.Version)
		}
		others := slices.DeleteFunc(next.Versions, func(e Entry) bool { return e.Version == entry.Version })
		next.Versions = append(others, entry)
		return nil
	})
	if err != nil && (!errors.Is(err, errCommit) || errors.Is(err, errNotCreated)) {
		cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitTimeout)
		defer cancel()
		_ = s.objects.remove(cleanup, key) // or Prune will
	}
	return err
}

// Promote makes a version current, if it loads.
func (s *Store) Promote(ctx context.Context, version string) (Entry, error) {
	return s.switchTo(ctx, func(m *Manifest) error {
		m.promote(version)
		return nil
	})
}

// Rollback undoes the last promotion that is not yet undone, if the version
// before it loads, and returns that version.
func (s *Store) Rollback(ctx context.Context) (Entry, error) {
	return s.switchTo(ctx, func(m *Manifest) error {
		last := len(m.Earlier) - 1
		if last < 0 {
			return s.fail(ErrNoEarlier)
		}
		m.Current, m.Earlier = m.Earlier[last], m.Earlier[:last]
		return nil
	})
}

// switchTo commits a choice of the current version once that version has loaded.
func (s *Store) switchTo(ctx context.Context, choose func(*Manifest) error) (current Entry, err error) {
	_, err = s.update(ctx, func(m *Manifest) (err error) {
		if err := choose(m); err != nil {
			return err
		}
		if current, err = m.Find(m.Current); err != nil {
			return s.fail(err)
		}
		_, err = s.LoadEntry(ctx, current)
		return err
	})
	return current, err
}
