// Package fetch downloads the sources of a model and writes a sources.yaml for them.
package fetch

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Options set how patient a download is. Start from [DefaultOptions].
type Options struct {
	Attempts uint          // in a row that get no further into a file
	Patience time.Duration // with a server that answers 429 or 403
	Stall    time.Duration // how long a server may send nothing
	MaxBytes int64         // of one file

	after func(time.Duration) <-chan time.Time
	roots *x509.CertPool // nil is the system's
}

// DefaultOptions allow for servers that build a file on request, or shut a client out for some minutes.
func DefaultOptions() Options {
	return Options{Attempts: 5, Patience: 30 * time.Minute, Stall: 5 * time.Minute, MaxBytes: 8 << 30, after: time.After}
}

// Run downloads each file into dir and says on out what became of it and what its terms of use are.
// A file is replaced only by a complete and plausible download. Run goes on after a failure,
// and returns an error if a file that is not optional could not be brought up to date.
func Run(ctx context.Context, dir string, addresses []Address, o Options, out io.Writer) error {
	f, err := openFolder(dir)
	if err != nil {
		return err
	}
	var failed []string
	var last refusal
	for _, a := range addresses {
		if a.File == "" {
			continue
		}
		d := download{Address: a, Options: o, folder: f, client: &http.Client{Transport: newTransport(a, o.roots)}}
		if last.status == http.StatusForbidden { // a proxy may forbid everything
			d.Patience = 0
		}
		outcome, err := d.update(ctx, out)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if last, _ = errors.AsType[refusal](err); err != nil {
			if outcome = err.Error(); f.has(a.File) {
				outcome += "; the earlier file is kept"
			}
			if !a.Optional {
				failed = append(failed, a.File)
			}
		}
		fmt.Fprintf(out, "%s: %s\n    Terms of use: %s\n", a.File, outcome, a.Terms)
	}
	path, err := f.writeManifest(manifest(addresses, f.has), out)
	if err != nil {
		return err
	}
	for _, a := range addresses {
		if a.File == "" {
			fmt.Fprintf(out, "For want of a stable address, a model will lack %s.\n", a.Gives)
		} else if a.Optional && a.Gives != "" && !f.has(a.File) {
			fmt.Fprintf(out, "Without %s, a model will lack %s.\n", a.File, a.Gives)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("could not fetch %s; run this again, or put the files into %s yourself", strings.Join(failed, ", "), dir)
	}
	_, err = fmt.Fprintf(out, "Next: rnago check --sources %s\n", path)
	return err
}

// update downloads the file, unless the user has put a plausible one in place, and says what became of it.
func (d download) update(ctx context.Context, out io.Writer) (outcome string, err error) {
	path, held := d.folder.path(d.File), d.folder.records[d.File]
	hash, err := checksumOf(path)
	switch {
	case err != nil:
	case hash != held.SHA256 || held.URL == "" || d.URL == "":
		if err = verify(path, d.Expect); err == nil {
			return "found in the folder and kept, SHA-256 " + hash, d.folder.remember(d.File, record{SHA256: hash})
		}
		fmt.Fprintf(out, "%s: found in the folder, but %v\n", d.File, err)
	case held.URL == d.URL:
		d.held = held
	}
	if d.URL == "" {
		return "", fmt.Errorf("not downloaded. %s Save it as %s and run this again", d.Manual, path)
	}
	got, err := d.run(ctx, out)
	switch {
	case err != nil:
		return "", fmt.Errorf("FAILED: %w", err)
	case got == d.held:
		return "up to date, SHA-256 " + got.SHA256, nil
	}
	return fmt.Sprintf("%d bytes, SHA-256 %s", got.Bytes, got.SHA256), d.folder.remember(d.File, got)
}
