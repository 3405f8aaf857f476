package store

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// abandonedAfter is the age from which a file that no manifest lists is taken
// to be a dead writer's and not an upload under way.
const abandonedAfter = 24 * time.Hour

// Prune deletes all versions but the current one and keep others, and returns
// those it deleted. The first it keeps is the one that Rollback would choose,
// then the newest. It also deletes what killed writers left behind.
func (s *Store) Prune(ctx context.Context, keep int) ([]Entry, error) {
	var pruned []Entry
	m, err := s.update(ctx, func(m *Manifest) error {
		if m.Revision == 0 { // a mistyped location must not become a store
			return s.fail(ErrEmpty)
		}
		pruned = m.prune(keep)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, entry := range pruned {
		err = errors.Join(err, s.objects.remove(ctx, modelFolder+"/"+entry.File))
	}
	return pruned, s.fail(errors.Join(err, s.sweep(ctx, m)))
}

func (m *Manifest) prune(keep int) (pruned []Entry) {
	kept := map[string]bool{m.Current: true}
	if keep > 0 && len(m.Earlier) > 0 {
		kept[m.Earlier[len(m.Earlier)-1]] = true
	}
	for _, entry := range slices.Backward(m.Versions) {
		if kept[entry.Version] || len(kept) <= keep {
			kept[entry.Version] = true
		} else {
			pruned = append(pruned, entry)
		}
	}
	m.Versions = slices.DeleteFunc(m.Versions, func(e Entry) bool { return !kept[e.Version] })
	m.Earlier = slices.DeleteFunc(m.Earlier, func(v string) bool { return !kept[v] })
	return pruned
}

// sweep touches only names that this package makes: the directory may hold other things.
func (s *Store) sweep(ctx context.Context, m Manifest) error {
	for _, folder := range []string{modelFolder, manifestFolder, operationFolder} {
		listed, err := s.objects.list(ctx, folder)
		if err != nil {
			return err
		}
		for _, o := range listed {
			ours := modelName.MatchString(o.name) || strings.HasPrefix(o.name, partialPrefix)
			inUse := slices.ContainsFunc(m.Versions, func(e Entry) bool { return e.File == o.name })
			if ours && !inUse && time.Since(o.modified) > abandonedAfter {
				if err := s.objects.remove(ctx, folder+"/"+o.name); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
