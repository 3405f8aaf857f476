package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

// maxObjectSize bounds what is read into memory. Real models are a tenth of it or less.
const maxObjectSize = 2 << 30

// objects is what a store needs from the place that holds it. A key is a
// folder and a name, joined by a slash. No object is ever changed.
type objects interface {
	// create makes data appear under key, whole and durably. Of several
	// writers to one key, in any processes, all but one get fs.ErrExist.
	create(ctx context.Context, key string, data []byte) error
	// read returns fs.ErrNotExist for a missing key.
	read(ctx context.Context, key string) ([]byte, error)
	// list returns a folder's objects in order of name; a missing folder has none.
	list(ctx context.Context, folder string) ([]object, error)
	// remove succeeds if the key is already gone.
	remove(ctx context.Context, key string) error
	io.Closer
}

// errNotCreated marks a failure of create after which the object surely does not exist.
var errNotCreated = errors.New("nothing was written")

type object struct {
	name     string
	modified time.Time
}

func readSized(r io.Reader, key string, size int64) ([]byte, error) {
	if size < 0 || size > maxObjectSize {
		return nil, fmt.Errorf("%s has %d bytes; the limit is %d", key, size, int64(maxObjectSize))
	}
	data := make([]byte, size)
	_, err := io.ReadFull(r, data)
	return data, err
}
