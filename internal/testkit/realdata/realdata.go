// Package realdata finds the public data sets that some tests run on.
// They live in a folder named shared beside the repository.
package realdata

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a file in the shared folder, such as
// "data/human/sources.yaml". It skips the test with -short. A missing file
// skips it too, unless CI=true, where a test that silently did not run would pass for a check.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("real data is not read with -short")
	}
	root, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for !exists(filepath.Join(root, "go.mod")) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	path := filepath.Join(root, "..", "shared", filepath.FromSlash(name))
	if !exists(path) && os.Getenv("CI") == "true" {
		tb.Fatalf("CI needs the real data at %s", path)
	} else if !exists(path) {
		tb.Skipf("no real data at %s", path)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
