package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	manifestFormat = 1
	manifestFolder = "manifests"
	commitTimeout  = 30 * time.Second
)

var manifestName = regexp.MustCompile(`^(\d{10})\.json$`)

func manifestKey(revision int) string { return fmt.Sprintf("%s/%010d.json", manifestFolder, revision) }

// A Manifest is the state of a store at one revision.
type Manifest struct {
	Format   int       `json:"format"`
	Revision int       `json:"-"` // from the file's name; 0 in a new store
	Written  time.Time `json:"written"`
	Current  string    `json:"current"`
	Earlier  []string  `json:"earlier"`  // versions that were current, the next to roll back to last
	Versions []Entry   `json:"versions"` // in the order of their adding
}

// An Entry describes one version without loading it.
type Entry struct {
	Version string    `json:"version"`
	File    string    `json:"file"`
	Size    int64     `json:"size"`
	Method  string    `json:"method"`
	Created time.Time `json:"created"`
	Note    string    `json:"note"` // why it was or was not promoted when added
}

// Find returns a version's entry. The empty version means the current one.
func (m Manifest) Find(version string) (Entry, error) {
	if version == "" {
		if version = m.Current; version == "" {
			return Entry{}, ErrEmpty
		}
	}
	for _, entry := range m.Versions {
		if entry.Version == version {
			return entry, nil
		}
	}
	return Entry{}, fmt.Errorf("%w: %q", ErrUnknownVersion, version)
}

func (m *Manifest) promote(version string) {
	if m.Current != "" && m.Current != version {
		m.Earlier = append(m.Earlier, m.Current)
	}
	m.Earlier = slices.DeleteFunc(m.Earlier, func(v string) bool { return v == version })
	m.Current = version
}

// Manifest returns the store's present state.
func (s *Store) Manifest(ctx context.Context) (Manifest, error) {
	listed, err := s.objects.list(ctx, manifestFolder)
	if err != nil {
		return Manifest{}, s.fail(err)
	}
	var m Manifest
	for _, o := range listed {
		if match := manifestName.FindStringSubmatch(o.name); match != nil {
			revision, _ := strconv.Atoi(match[1])
			m.Revision = max(m.Revision, revision)
		}
	}
	if m.Revision == 0 {
		return m, nil
	}
	key := manifestKey(m.Revision)
	data, err := s.objects.read(ctx, key)
	if err != nil {
		return Manifest{}, s.fail(err)
	}
	if err := m.decode(data); err != nil {
		return Manifest{}, s.fail(fmt.Errorf("%s: %w", key, err))
	}
	return m, nil
}

func (m *Manifest) decode(data []byte) error {
	if err := json.Unmarshal(data, m); err != nil {
		return err
	}
	if m.Format != manifestFormat {
		return fmt.Errorf("the store has format %d and this rnago reads format %d", m.Format, manifestFormat)
	}
	for _, entry := range m.Versions {
		if !modelName.MatchString(entry.File) {
			return fmt.Errorf("%q is not the name of a model file", entry.File)
		}
	}
	return nil
}

// errCommit marks a failed commit, which may still have taken effect.
var errCommit = errors.New("writing the manifest")

// update applies change to the present manifest and commits the result as the
// next revision, starting over whenever another writer got there first.
func (s *Store) update(ctx context.Context, change func(*Manifest) error) (Manifest, error) {
	pause := backoff.NewExponentialBackOff()
	pause.InitialInterval, pause.MaxInterval = 5*time.Millisecond, time.Second
	return backoff.Retry(ctx, func() (Manifest, error) {
		m, err := s.Manifest(ctx)
		if err != nil {
			return m, backoff.Permanent(err)
		}
		if err := errors.Join(change(&m), ctx.Err()); err != nil {
			return m, backoff.Permanent(err)
		}
		if err = s.commit(ctx, &m); err != nil && !errors.Is(err, fs.ErrExist) {
			return m, backoff.Permanent(s.fail(fmt.Errorf("%w: %w", errCommit, err)))
		}
		return m, s.fail(err)
	}, backoff.WithBackOff(pause), backoff.WithMaxElapsedTime(time.Minute))
}

// commit ignores cancellation, so that a cancelled change is one that did not happen.
func (s *Store) commit(ctx context.Context, m *Manifest) error {
	m.Format, m.Revision, m.Written = manifestFormat, m.Revision+1, time.Now().UTC()
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitTimeout)
	defer cancel()
	return s.objects.create(ctx, manifestKey(m.Revision), append(data, '\n'))
}
