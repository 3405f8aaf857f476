// Package fetch downloads the sources of a model and writes a sources.yaml for them.
package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2/maybe"
)

// The files that Run writes beside the downloads.
const (
	manifestFile      = "sources.yaml"
	spareManifestFile = "sources.new.yaml"
	recordFile        = "downloads.json"
)

// Options set how patient a download is.
type Options struct {
	Attempts  uint          // for each file
	FirstWait time.Duration // before the second attempt; later waits grow
	Stall     time.Duration // how long a server may send nothing
	MaxBytes  int64         // of one file
}

// DefaultOptions allow for servers that build a file on request.
func DefaultOptions() Options {
	return Options{Attempts: 5, FirstWait: 3 * time.Second, Stall: 5 * time.Minute, MaxBytes: 8 << 30}
}

// A record says where a file in the folder came from.
type record struct {
	URL          string    `json:"url,omitempty"`
	SHA256       string    `json:"sha256"`
	Bytes        int64     `json:"bytes,omitempty"`
	Fetched      time.Time `json:"fetched,omitzero"`
	ETag         string    `json:"etag,omitempty"`
	LastModified string    `json:"last_modified,omitempty"`
}

type folder struct {
	dir     string
	records map[string]record // by file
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
	for _, a := range addresses {
		outcome, err := f.update(ctx, a, o)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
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
	if len(failed) > 0 {
		return fmt.Errorf("could not fetch %s; run this again, or put the files into %s yourself", strings.Join(failed, ", "), dir)
	}
	_, err = fmt.Fprintf(out, "Next: rnago check --sources %s\n", path)
	return err
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir, map[string]record{}}
	data, err := os.ReadFile(f.path(recordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return f, os.MkdirAll(dir, 0o777)
	}
	if err == nil {
		err = json.Unmarshal(data, &f.records)
	}
	if err != nil || f.records == nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be read; remove it to download everything again", f.path(recordFile)), err)
	}
	return f, nil
}

func (f *folder) path(file string) string { return filepath.Join(f.dir, file) }

func (f *folder) has(file string) bool {
	_, err := os.Stat(f.path(file))
	return err == nil
}

// untouched reports whether a file is as Run last wrote it.
func (f *folder) untouched(file string) bool {
	content, err := os.Open(f.path(file))
	if err != nil {
		return false
	}
	defer content.Close()
	hash, err := checksum(content)
	return err == nil && hash == f.records[file].SHA256
}

func checksum(r io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, r)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

func (f *folder) remember(file string, r record) error {
	f.records[file] = r
	data, err := json.MarshalIndent(f.records, "", "  ")
	if err != nil {
		return err
	}
	return maybe.WriteFile(f.path(recordFile), append(data, '\n'), 0o666)
}

func (f *folder) update(ctx context.Context, a Address, o Options) (outcome string, err error) {
	if a.URL == "" && f.has(a.File) {
		return "found in the folder", nil
	} else if a.URL == "" {
		return "", fmt.Errorf("not downloaded. %s Save it as %s and run this again", a.Manual, f.path(a.File))
	}
	d := download{Address: a, Options: o, path: f.path(a.File)}
	if held := f.records[a.File]; held.URL == a.URL && f.untouched(a.File) {
		d.held = held
	}
	got, err := d.run(ctx)
	switch {
	case err != nil:
		return "", fmt.Errorf("FAILED: %w", err)
	case got == d.held:
		return "up to date, SHA-256 " + got.SHA256, nil
	}
	return fmt.Sprintf("%d bytes, SHA-256 %s", got.Bytes, got.SHA256), f.remember(a.File, got)
}

// writeManifest writes sources.yaml or, if the user has written or changed that, a file beside it.
func (f *folder) writeManifest(text []byte, out io.Writer) (path string, err error) {
	file := manifestFile
	if f.has(file) && !f.untouched(file) {
		file = spareManifestFile
		fmt.Fprintf(out, "\n%s has changes of yours and is left as it is.", f.path(manifestFile))
	}
	if err := maybe.WriteFile(f.path(file), text, 0o666); err != nil {
		return "", err
	}
	fmt.Fprintf(out, "\nWrote %s and %s.\n", f.path(file), f.path(recordFile))
	hash, err := checksum(bytes.NewReader(text))
	return f.path(file), errors.Join(err, f.remember(file, record{SHA256: hash}))
}
