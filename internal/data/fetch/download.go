package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"rnago/internal/progress"
)

// A download brings one file up to date. It collects the bytes in a partial file, which
// outlives a broken connection and the run, so that the next attempt asks only for the rest.
type download struct {
	Address
	Options
	folder *folder
	client *http.Client
	held   record // of the file in the folder, if it came from the same URL
}

func (d download) partial() string { return "." + d.File + ".partial" }

// received returns the size of the partial file.
func (d download) received() int64 {
	info, err := os.Stat(d.folder.path(d.partial()))
	if err != nil {
		return 0
	}
	return info.Size()
}

// discard removes the partial file, which cause has shown to be of no use.
func (d download) discard(cause error) error {
	_ = os.Remove(d.folder.path(d.partial())) // without its record it is overwritten
	return errors.Join(cause, d.folder.remember(d.partial(), record{}))
}

func (d download) attempt(ctx context.Context) (record, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.Stall, func() { cancel(fmt.Errorf("the server sent nothing for %s", d.Stall)) })
	defer watchdog.Stop()

	begun, offset := d.folder.records[d.partial()], d.received()
	if begun.URL != d.URL || begun.Bytes <= 0 && begun.validator() == "" {
		offset = 0
	}
	response, err := d.get(ctx, begun, offset)
	if err != nil {
		return record{}, err
	}
	defer response.Body.Close()
	got := record{URL: d.URL, Bytes: response.ContentLength, ETag: response.Header.Get("ETag"), LastModified: response.Header.Get("Last-Modified")}
	switch code := response.StatusCode; {
	case code == http.StatusNotModified && d.held.URL != "":
		return d.held, nil
	case code == http.StatusOK:
		offset = 0
	case offset > 0 && (code == http.StatusPartialContent || code == http.StatusRequestedRangeNotSatisfiable):
		var first, last int64
		_, err := fmt.Sscanf(response.Header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &got.Bytes)
		if err != nil || first != offset || begun.Bytes > 0 && got.Bytes != begun.Bytes || got.ETag != "" && got.ETag != begun.ETag {
			return record{}, d.discard(errors.New("the server did not send the rest of the file that was begun"))
		}
		got.ETag, got.LastModified = begun.ETag, begun.LastModified
	default:
		return record{}, refusalOf(response)
	}
	stage := progress.Begin(ctx, d.File, int(max(got.Bytes, 0)))
	defer stage.End()
	stage.Add(offset)
	if err := d.save(got, offset, io.TeeReader(response.Body, tally(func(n int) {
		watchdog.Reset(d.Stall)
		stage.Add(int64(n))
	}))); err != nil {
		return record{}, err
	}
	return d.finish(got)
}

// get asks for the file from an offset or, from its start, only if it has changed.
func (d download) get(ctx context.Context, begun record, offset int64) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.URL, nil)
	if err != nil {
		return nil, permanent{err}
	}
	request.Header.Set("User-Agent", "rnago")
	switch {
	case offset > 0:
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
		if begun.validator() != "" {
			request.Header.Set("If-Range", begun.validator())
		}
	case d.held.ETag != "":
		request.Header.Set("If-None-Match", d.held.ETag)
	case d.held.LastModified != "":
		request.Header.Set("If-Modified-Since", d.held.LastModified)
	}
	return d.client.Do(request)
}

// validator returns what If-Range can name a version by, which a weak ETag is not.
func (r record) validator() string {
	if strings.HasPrefix(r.ETag, `"`) {
		return r.ETag
	}
	return r.LastModified
}

// A tally is a writer that tells of each write.
type tally func(bytes int)

func (t tally) Write(p []byte) (int, error) {
	t(len(p))
	return len(p), nil
}

// save writes a body into the partial file at an offset, and fails unless that completes the file.
func (d download) save(expected record, offset int64, body io.Reader) error {
	tooLarge := permanent{fmt.Errorf("the file is larger than %d bytes", d.MaxBytes)}
	if expected.Bytes > d.MaxBytes {
		return tooLarge
	}
	file, err := os.OpenFile(d.folder.path(d.partial()), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return permanent{err}
	}
	defer file.Close()
	if err := cmp.Or(file.Truncate(offset), d.folder.remember(d.partial(), expected)); err != nil {
		return permanent{err}
	}
	n, err := io.Copy(io.NewOffsetWriter(file, offset), io.LimitReader(body, d.MaxBytes+1-offset))
	if err = cmp.Or(err, file.Sync(), file.Close()); offset+n > d.MaxBytes {
		return d.discard(tooLarge)
	} else if err == nil && offset+n < expected.Bytes {
		return io.ErrUnexpectedEOF
	}
	return err
}

// finish moves the partial file into place, if it is what it should be.
func (d download) finish(got record) (record, error) {
	path := d.folder.path(d.partial())
	got.Bytes, got.Fetched = d.received(), time.Now().UTC().Truncate(time.Second)
	err := verify(path, d.Expect)
	if err == nil {
		got.SHA256, err = checksumOf(path)
	}
	if err == nil {
		err = os.Rename(path, d.folder.path(d.File))
	}
	return got, d.discard(err)
}
