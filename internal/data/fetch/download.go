package fetch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"rnago/internal/data/table"
	"rnago/internal/progress"
)

const maxRetryAfter = 600 // seconds

// A download brings one file up to date.
type download struct {
	Address
	Options
	path string
	held record // of the file at path, if it came from the same URL
}

func (d download) run(ctx context.Context) (record, error) {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier = d.FirstWait, 2
	return backoff.Retry(ctx, func() (record, error) { return d.attempt(ctx) },
		backoff.WithBackOff(waits), backoff.WithMaxTries(d.Attempts), backoff.WithMaxElapsedTime(0))
}

func (d download) attempt(ctx context.Context) (record, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.Stall, func() { cancel(fmt.Errorf("the server sent nothing for %s", d.Stall)) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.URL, nil)
	if err != nil {
		return record{}, backoff.Permanent(err)
	}
	request.Header.Set("User-Agent", "rnago")
	if d.held.ETag != "" {
		request.Header.Set("If-None-Match", d.held.ETag)
	} else if d.held.LastModified != "" {
		request.Header.Set("If-Modified-Since", d.held.LastModified)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return record{}, err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode == http.StatusNotModified && d.held.URL != "":
		return d.held, nil
	case response.StatusCode != http.StatusOK:
		return record{}, refusal(response)
	}
	stage := progress.Begin(ctx, d.File, int(max(response.ContentLength, 0)))
	defer stage.End()
	got, err := d.save(response, func(n int) {
		watchdog.Reset(d.Stall)
		stage.Add(int64(n))
	})
	got.URL, got.Fetched = d.URL, time.Now().UTC().Truncate(time.Second)
	got.ETag, got.LastModified = response.Header.Get("ETag"), response.Header.Get("Last-Modified")
	return got, err
}

// refusal turns an error status into an error that says whether, and when, to try again.
func refusal(response *http.Response) error {
	err := fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	if code := response.StatusCode; code < 500 && code != http.StatusTooManyRequests && code != http.StatusRequestTimeout {
		return backoff.Permanent(err)
	}
	if seconds, parseErr := strconv.Atoi(response.Header.Get("Retry-After")); parseErr == nil && seconds > 0 {
		return fmt.Errorf("%w (%w)", err, backoff.RetryAfter(min(seconds, maxRetryAfter)))
	}
	return err
}

// A tally is a writer that tells of each write.
type tally func(bytes int)

func (t tally) Write(p []byte) (int, error) {
	t(len(p))
	return len(p), nil
}

// save writes the body beside the file, and moves it into place once it has passed.
func (d download) save(response *http.Response, received tally) (got record, err error) {
	tooLarge := backoff.Permanent(fmt.Errorf("the file is larger than %d bytes", d.MaxBytes))
	if response.ContentLength > d.MaxBytes {
		return got, tooLarge
	}
	pending, err := os.OpenFile(filepath.Join(filepath.Dir(d.path), ".partial-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return got, backoff.Permanent(err)
	}
	defer os.Remove(pending.Name())
	defer pending.Close()
	size := tally(func(n int) { got.Bytes += int64(n) })
	got.SHA256, err = checksum(io.TeeReader(io.LimitReader(response.Body, d.MaxBytes+1), io.MultiWriter(pending, received, size)))
	switch {
	case err != nil:
		return got, err
	case got.Bytes > d.MaxBytes:
		return got, tooLarge
	}
	if err := cmp.Or(d.verify(pending), pending.Sync(), pending.Close()); err != nil {
		return got, err
	}
	return got, os.Rename(pending.Name(), d.path)
}

// verify reads a file to its end, which finds a damaged archive, and looks for the expected text.
func (d download) verify(file *os.File) error {
	text, err := table.Text(io.NewSectionReader(file, 0, d.MaxBytes), table.Options{})
	if err != nil {
		return err
	}
	defer text.Close()
	head, err := io.ReadAll(io.LimitReader(text, 1<<20))
	if err != nil {
		return err
	}
	if !bytes.Contains(head, []byte(d.Expect)) {
		return fmt.Errorf("the file does not have %q near its start; it begins %.120q", d.Expect, head)
	}
	_, err = io.Copy(io.Discard, text)
	return err
}
