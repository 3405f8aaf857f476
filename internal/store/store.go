// Package store keeps model versions, and says which is current, in a
// directory or an S3 bucket.
//
// Nothing in a store is ever rewritten. A model is uploaded under a name of its
// own and becomes part of the store when a [Manifest] lists it. Manifests are
// numbered, the highest counts, and only one writer can create each number, so
// every change is one atomic compare-and-swap with no lock to leave behind.
// docs/store.md describes the format.
package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Errors that callers tell apart.
var (
	ErrEmpty          = errors.New("no current model")
	ErrUnknownVersion = errors.New("no such version")
	ErrNoEarlier      = errors.New("no earlier version to roll back to")
	ErrSuperseded     = errors.New("another writer changed the current model")
)

// A Store is safe for use by many goroutines and many processes.
type Store struct {
	location string
	objects  objects
}

// Open opens a directory, or a bucket given as s3://BUCKET[/PREFIX][?OPTIONS]
// with the options of [gocloud.dev/blob/s3blob]. It reads and creates nothing:
// a directory is made by the first write.
func Open(ctx context.Context, location string) (*Store, error) {
	if location == "" {
		return nil, errors.New("the store's location is empty")
	}
	if !strings.Contains(location, "://") {
		return &Store{location, directory(location)}, nil
	}
	u, err := url.Parse(location)
	if err != nil || u.Scheme != "s3" || u.User != nil {
		// The location is not echoed: it may hold a password.
		return nil, errors.New("a store is a directory or s3://BUCKET[/PREFIX][?OPTIONS], with credentials in the AWS_ variables")
	}
	b, err := openBucket(ctx, u)
	if err != nil {
		return nil, err
	}
	return &Store{location, b}, nil
}

// Location returns what the store was opened with.
func (s *Store) Location() string { return s.location }

// Close releases the store.
func (s *Store) Close() error { return s.objects.Close() }

// fail names the store in an error, if there is one.
func (s *Store) fail(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("store %s: %w", s.location, err)
}
