package fetch

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2/maybe"

	"rnago/internal/data/table"
)

// The files that Run writes beside the downloads.
const (
	manifestFile      = "sources.yaml"
	spareManifestFile = "sources.new.yaml"
	recordFile        = "downloads.json"
)

// A record says where a file in the folder came from. One that the user put there has no URL.
type record struct {
	URL          string    `json:"url,omitempty"`
	SHA256       string    `json:"sha256,omitempty"`
	Bytes        int64     `json:"bytes,omitempty"`
	Fetched      time.Time `json:"fetched,omitzero"`
	ETag         string    `json:"etag,omitempty"`
	LastModified string    `json:"last_modified,omitempty"`
}

type folder struct {
	dir     string
	records map[string]record // by file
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
		return nil, errors.Join(fmt.Errorf("%s cannot be read; remove it, and the files to download again", f.path(recordFile)), err)
	}
	return f, nil
}

func (f *folder) path(file string) string { return filepath.Join(f.dir, file) }

func (f *folder) has(file string) bool {
	_, err := os.Stat(f.path(file))
	return err == nil
}

// remember stores a file's record, or drops it if r is empty.
func (f *folder) remember(file string, r record) error {
	if f.records[file] = r; r == (record{}) {
		delete(f.records, file)
	}
	data, err := json.MarshalIndent(f.records, "", "  ")
	if err != nil {
		return err
	}
	return maybe.WriteFile(f.path(recordFile), append(data, '\n'), 0o666)
}

// writeManifest writes sources.yaml or, if the user has written or changed that, a file beside it.
func (f *folder) writeManifest(text []byte, out io.Writer) (path string, err error) {
	file := manifestFile
	if hash, _ := checksumOf(f.path(file)); f.has(file) && (hash == "" || hash != f.records[file].SHA256) {
		file = spareManifestFile
		fmt.Fprintf(out, "\n%s has changes of yours and is left as it is.", f.path(manifestFile))
	}
	if err := maybe.WriteFile(f.path(file), text, 0o666); err != nil {
		return "", err
	}
	fmt.Fprintf(out, "\nWrote %s and %s.\n", f.path(file), f.path(recordFile))
	return f.path(file), f.remember(file, record{SHA256: fmt.Sprintf("%x", sha256.Sum256(text))})
}

func checksumOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// verify reads a file to its end, which finds a damaged archive, and looks for the expected text.
func verify(path, expected string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := table.Text(file, table.Options{})
	if err != nil {
		return err
	}
	defer text.Close()
	head, err := io.ReadAll(io.LimitReader(text, 1<<20))
	if err != nil {
		return err
	}
	if !bytes.Contains(head, []byte(expected)) {
		return fmt.Errorf("the file does not have %q near its start; it begins %.120q", expected, head)
	}
	_, err = io.Copy(io.Discard, text)
	return err
}
