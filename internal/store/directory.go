package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// partialPrefix starts the name of a file that is still being written.
const partialPrefix = ".rnago-partial-"

// A directory keeps objects as files below a path.
//
// gocloud's fileblob will not do: it never syncs, and its IfNotExist is a stat
// and a rename under a mutex that other processes do not share.
type directory string

func (d directory) path(key string) string {
	return filepath.Join(string(d), filepath.FromSlash(key))
}

// create syncs the data under a temporary name and then links it into place.
// Unlike a rename, a link fails if its target exists, on NFS too.
func (d directory) create(_ context.Context, key string, data []byte) error {
	path := d.path(key)
	folder := filepath.Dir(path)
	if err := makeFolder(folder); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(folder, partialPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("%w: %w", errNotCreated, err)
	}
	// NFS can repeat a link that succeeded, and report the second try.
	if err := os.Link(file.Name(), path); err != nil && !sameFile(file.Name(), path) {
		return err
	}
	return syncFolder(folder)
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// makeFolder is os.MkdirAll with each new entry synced.
func makeFolder(path string) error {
	parent := filepath.Dir(path)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return err
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o775); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(parent)
}

func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil // folders cannot be synced there
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func (d directory) read(_ context.Context, key string) ([]byte, error) {
	file, err := os.Open(d.path(key))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return readSized(file, key, info.Size())
}

func (d directory) list(_ context.Context, folder string) ([]object, error) {
	entries, err := os.ReadDir(d.path(folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var found []object
	for _, entry := range entries {
		info, err := entry.Info()
		if errors.Is(err, fs.ErrNotExist) {
			continue // another writer's partial file
		} else if err != nil {
			return nil, err
		}
		found = append(found, object{entry.Name(), info.ModTime()})
	}
	return found, err
}

func (d directory) remove(_ context.Context, key string) error {
	if err := os.Remove(d.path(key)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (directory) Close() error { return nil }
