package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	firstWait         = 3 * time.Second // after a failure; each later wait is twice as long
	firstThrottleWait = 15 * time.Second
	longestWait       = 5 * time.Minute // unless the server asks for longer
)

// A permanent error is one that another attempt would meet again.
type permanent struct{ error }

// A refusal is an answer with an error status.
type refusal struct {
	status     int
	retryAfter time.Duration
}

func refusalOf(response *http.Response) refusal {
	r, after := refusal{status: response.StatusCode}, response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(after, 10, 32); err == nil {
		r.retryAfter = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(after); err == nil {
		r.retryAfter = time.Until(date).Round(time.Second)
	}
	return r
}

func (r refusal) Error() string {
	return fmt.Sprintf("the server answered %d %s", r.status, http.StatusText(r.status))
}

// throttles reports whether the server may only want to be left alone for a while, as some say with 403.
func (r refusal) throttles() bool {
	return r.status == http.StatusTooManyRequests || r.status == http.StatusForbidden || r.status >= 500 && r.retryAfter > 0
}

func isPermanent(err error) bool {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.status < 500 && r.status != http.StatusRequestTimeout && !r.throttles()
	}
	return errors.As(err, new(permanent)) || errors.As(err, new(*tls.CertificateVerificationError))
}

// run makes attempts until one succeeds. Attempts and Patience count from the last that got further into the file.
func (d download) run(ctx context.Context, out io.Writer) (record, error) {
	var failures uint
	var throttled time.Duration
	for furthest := int64(0); ; {
		got, err := d.attempt(ctx)
		if err == nil || isPermanent(err) || ctx.Err() != nil {
			return got, err
		}
		if size := d.received(); size > furthest {
			furthest, failures, throttled = size, 0, 0
		}
		wait := min(firstWait<<min(failures, 10), longestWait)
		if r, ok := errors.AsType[refusal](err); ok && r.throttles() {
			if wait = min(throttled+firstThrottleWait, longestWait); r.retryAfter > 0 {
				wait = max(r.retryAfter, time.Second)
			}
			if throttled += wait; throttled > d.Patience {
				return got, err
			}
			fmt.Fprintf(out, "%s: %v; waiting %s\n", d.File, err, wait)
		} else if failures++; failures >= d.Attempts {
			return got, err
		}
		select {
		case <-d.after(wait):
		case <-ctx.Done():
			return got, ctx.Err()
		}
	}
}
