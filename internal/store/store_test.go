package store_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rnago/internal/model"
	"rnago/internal/store"
	"rnago/internal/testkit/trainingtest"
)

func version(n int) string { return fmt.Sprintf("20260101T000000Z-%012x", n) }

func numbered(t *testing.T, n int) store.File {
	m := *trainingtest.Model(t)
	m.Info.Version = version(n)
	file, err := store.NewFile(&m)
	must(t, err)
	return file
}

func promoting(replaces string) store.Addition {
	return store.Addition{Promote: true, Replaces: replaces}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, location string) *store.Store {
	st, err := store.Open(t.Context(), location)
	must(t, err)
	t.Cleanup(func() { st.Close() })
	return st
}

func manifest(t *testing.T, st *store.Store) store.Manifest {
	m, err := st.Manifest(t.Context())
	must(t, err)
	return m
}

// fill promotes versions 1 to n in turn.
func fill(t *testing.T, st *store.Store, n int) {
	for i := 1; i <= n; i++ {
		must(t, st.Add(t.Context(), numbered(t, i), promoting(manifest(t, st).Current)))
	}
}

func onEachKind(t *testing.T, test func(t *testing.T, location string)) {
	t.Run("directory", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "new", "store")) })
	t.Run("bucket", func(t *testing.T) { test(t, new(fakeS3).start(t)) })
}

func TestPromoteRollBackAndPrune(t *testing.T) {
	onEachKind(t, func(t *testing.T, location string) {
		ctx, st := t.Context(), open(t, location)
		serves := func(n int) {
			t.Helper()
			if m, err := st.Load(ctx); err != nil || m.Info.Version != version(n) {
				t.Fatalf("version %d is not current: %v", n, err)
			}
		}
		if _, err := st.Load(ctx); !errors.Is(err, store.ErrEmpty) {
			t.Fatalf("a new store gave %v", err)
		}
		fill(t, st, 3)
		must(t, st.Add(ctx, numbered(t, 4), store.Addition{}))
		must(t, st.Add(ctx, numbered(t, 5), store.Addition{}))
		serves(3)
		_, err := st.Rollback(ctx)
		must(t, err)
		serves(2)
		pruned, err := st.Prune(ctx, 2) // keeps 1 to roll back to, and the newest
		if err != nil || len(pruned) != 2 || pruned[0].Version != version(4) || pruned[1].Version != version(3) {
			t.Fatalf("pruned %v, %v", pruned, err)
		}
		if _, err := st.LoadEntry(ctx, pruned[0]); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a pruned file gave %v", err)
		}
		if _, err := st.Promote(ctx, version(4)); !errors.Is(err, store.ErrUnknownVersion) {
			t.Errorf("promoting a pruned version gave %v", err)
		}
		_, err = st.Promote(ctx, version(5))
		must(t, err)
		serves(5)
		_, err = st.Prune(ctx, 0)
		must(t, err)
		if _, err := st.Rollback(ctx); !errors.Is(err, store.ErrNoEarlier) {
			t.Errorf("rolling back to nothing gave %v", err)
		}
		serves(5)
	})
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	onEachKind(t, func(t *testing.T, location string) {
		const writers = 6
		var group sync.WaitGroup
		var promoted atomic.Int32
		for n := range writers {
			st, m := open(t, location), numbered(t, n)
			group.Go(func() {
				err := st.Add(t.Context(), m, promoting(""))
				if err == nil {
					promoted.Add(1)
				} else if errors.Is(err, store.ErrSuperseded) {
					err = st.Add(t.Context(), m, store.Addition{})
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if m := manifest(t, open(t, location)); promoted.Load() != 1 || len(m.Versions) != writers {
			t.Errorf("%d promoted and %d kept, want 1 and %d", promoted.Load(), len(m.Versions), writers)
		}
	})
}

func TestDamagedModelIsNotPromotedUntilAddedAgain(t *testing.T) {
	dir := t.TempDir()
	st := open(t, dir)
	fill(t, st, 2)
	must(t, os.Truncate(filepath.Join(dir, "models", manifest(t, st).Versions[0].File), 100))
	if _, err := st.Rollback(t.Context()); !errors.Is(err, model.ErrCorrupt) || manifest(t, st).Current != version(2) {
		t.Fatalf("got %v", err)
	}
	must(t, st.Add(t.Context(), numbered(t, 1), store.Addition{}))
	_, err := st.Rollback(t.Context())
	must(t, err)
}

func TestBadManifestsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		`{"format": 1, "curr`: "0000000001.json",
		`{"format": 2}`:       "format 2",
		`{"format": 1, "current": "v", "versions": [{"version": "v", "file": "../../x"}]}`: "not the name of a model file",
	} {
		dir := t.TempDir()
		must(t, os.Mkdir(filepath.Join(dir, "manifests"), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, "manifests", "0000000001.json"), []byte(content), 0o600))
		if _, err := open(t, dir).Load(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", content, err)
		}
	}
}

func TestCancelledAdditionLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := open(t, dir).Add(ctx, numbered(t, 1), promoting(""))
	if left, _ := filepath.Glob(filepath.Join(dir, "*", "*")); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v and left %v", err, left)
	}
}

func TestPruneSweepsOnlyItsOwnOldFiles(t *testing.T) {
	dir := t.TempDir()
	st := open(t, dir)
	fill(t, st, 1)
	current, random := manifest(t, st).Versions[0].File, strings.Repeat("A", 26)
	for _, name := range []string{current, "mine.rnago", "dead." + random + ".rnago", ".rnago-partial-" + random, "fresh." + random + ".rnago"} {
		path := filepath.Join(dir, "models", name)
		must(t, os.WriteFile(path, nil, 0o600))
		if !strings.HasPrefix(name, "fresh") {
			must(t, os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -2)))
		}
	}
	_, err := st.Prune(t.Context(), 0)
	must(t, err)
	left, _ := fs.Glob(os.DirFS(filepath.Join(dir, "models")), "*")
	if want := []string{current, "fresh." + random + ".rnago", "mine.rnago"}; !slices.Equal(left, want) {
		t.Errorf("left %v, want %v", left, want)
	}
}

func TestOpenRefusesOtherLocations(t *testing.T) {
	for _, location := range []string{"", "gs://bucket", "s3://key:hunter2@bucket"} {
		if _, err := store.Open(t.Context(), location); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %v", location, err)
		}
	}
}
