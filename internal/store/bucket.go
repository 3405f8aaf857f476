package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"
	"sync/atomic"

	"gocloud.dev/blob"
	"gocloud.dev/blob/s3blob"
	"gocloud.dev/gcerrors"
)

// probeKey names an object that exists only to be refused a second write.
const probeKey = "conditional-write-probe"

var errUnconditional = errors.New("the bucket ignores If-None-Match, so two writers could overwrite each other; it can be read but not written")

// A bucket keeps objects in S3, where create is a PUT with If-None-Match.
type bucket struct {
	*blob.Bucket
	conditional atomic.Bool // the server was seen to honour the condition
}

func openBucket(ctx context.Context, u *url.URL) (*bucket, error) {
	options := u.Query()
	byDefault := func(key, value string) {
		if !options.Has(key) && os.Getenv("AWS_"+strings.ToUpper(key)) == "" {
			options.Set(key, value)
		}
	}
	// Otherwise the SDK writes to standard error at each read from a server that
	// sends no checksums. A model has its own.
	byDefault("response_checksum_validation", "when_required")
	// A server other than Amazon's seldom has a host name for each bucket, and may reject CRC checksums.
	if cmp.Or(options.Get("endpoint"), os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL")) != "" {
		byDefault("use_path_style", "true")
		byDefault("request_checksum_calculation", "when_required")
	}
	u.RawQuery = options.Encode()
	b, err := new(s3blob.URLOpener).OpenBucketURL(ctx, u)
	if err != nil {
		return nil, err
	}
	if prefix := strings.Trim(u.Path, "/"); prefix != "" { // the driver ignores the path
		b = blob.PrefixedBucket(b, prefix+"/")
	}
	return &bucket{Bucket: b}, nil
}

func (b *bucket) create(ctx context.Context, key string, data []byte) error {
	if err := b.checkConditional(ctx); err != nil {
		return err
	}
	err := b.putIfAbsent(ctx, key, data)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	// The SDK repeats a PUT whose reply was lost, so the object may be our own.
	switch stored, readErr := b.read(ctx, key); {
	case readErr != nil && !errors.Is(readErr, fs.ErrNotExist):
		return readErr
	case readErr == nil && bytes.Equal(stored, data):
		return nil
	}
	return err
}

// checkConditional finds out older S3 look-alikes, which accept the header and overwrite.
func (b *bucket) checkConditional(ctx context.Context) error {
	if b.conditional.Load() {
		return nil
	}
	for range 2 {
		if err := b.putIfAbsent(ctx, probeKey, []byte("rnago\n")); errors.Is(err, fs.ErrExist) {
			b.conditional.Store(true)
			return nil
		} else if err != nil {
			return err
		}
	}
	return errUnconditional
}

func (b *bucket) putIfAbsent(ctx context.Context, key string, data []byte) error {
	err := b.WriteAll(ctx, key, data, &blob.WriterOptions{IfNotExist: true, ContentType: "application/octet-stream"})
	if gcerrors.Code(err) == gcerrors.FailedPrecondition {
		return fmt.Errorf("%s: %w", key, fs.ErrExist)
	}
	return err
}

func (b *bucket) read(ctx context.Context, key string) ([]byte, error) {
	r, err := b.NewReader(ctx, key, nil)
	if gcerrors.Code(err) == gcerrors.NotFound {
		return nil, fmt.Errorf("%s: %w", key, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	defer r.Close()
	return readSized(r, key, r.Size())
}

func (b *bucket) list(ctx context.Context, folder string) ([]object, error) {
	var found []object
	listing := b.List(&blob.ListOptions{Prefix: folder + "/", Delimiter: "/"})
	for {
		switch next, err := listing.Next(ctx); {
		case errors.Is(err, io.EOF):
			return found, nil
		case err != nil:
			return nil, err
		case !next.IsDir:
			found = append(found, object{path.Base(next.Key), next.ModTime})
		}
	}
}

func (b *bucket) remove(ctx context.Context, key string) error {
	if err := b.Delete(ctx, key); gcerrors.Code(err) != gcerrors.NotFound {
		return err
	}
	return nil
}
