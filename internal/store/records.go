package store

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
)

const operationFolder = "operations"

// A Phase is a moment at which an operation is recorded.
type Phase string

// An operation has at most one record of each phase.
const (
	Started Phase = "started"
	Ended   Phase = "ended"
)

var recordName = regexp.MustCompile(`^([a-z0-9-]{1,64})\.(started|ended)\.json$`)

// recordKey fails for an id that is not lower-case letters, digits and hyphens.
func recordKey(id string, phase Phase) (string, error) {
	name := id + "." + string(phase) + ".json"
	if !recordName.MatchString(name) {
		return "", fmt.Errorf("operation %q: %w", id, fs.ErrNotExist)
	}
	return operationFolder + "/" + name, nil
}

// WriteRecord records a phase of an operation, or fails with [fs.ErrExist].
func (s *Store) WriteRecord(ctx context.Context, id string, phase Phase, data []byte) error {
	key, err := recordKey(id, phase)
	if err != nil {
		return err
	}
	return s.fail(s.objects.create(ctx, key, data))
}

// ReadRecord returns what WriteRecord wrote, or fails with [fs.ErrNotExist].
func (s *Store) ReadRecord(ctx context.Context, id string, phase Phase) ([]byte, error) {
	key, err := recordKey(id, phase)
	if err != nil {
		return nil, err
	}
	data, err := s.objects.read(ctx, key)
	return data, s.fail(err)
}

// Operations returns the ids of the operations that were started, newest first.
func (s *Store) Operations(ctx context.Context) ([]string, error) {
	listed, err := s.objects.list(ctx, operationFolder)
	slices.SortFunc(listed, func(a, b object) int {
		return cmp.Or(b.modified.Compare(a.modified), cmp.Compare(a.name, b.name))
	})
	var ids []string
	for _, o := range listed {
		if match := recordName.FindStringSubmatch(o.name); match != nil && Phase(match[2]) == Started {
			ids = append(ids, match[1])
		}
	}
	return ids, s.fail(err)
}
