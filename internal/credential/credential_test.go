package credential_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/credential"
	"rnago/internal/testkit/credentialtest"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTokenFilesAsEditorsSaveThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	for _, content := range []string{"s3", "s3\n", "\r\n s3 \r\n", "\xef\xbb\xbfs3\r\n", "\xff\xfes\x003\x00\r\x00\n\x00"} {
		if token, err := credential.ReadToken(write(t, path, content)); token != "s3" {
			t.Errorf("%q gave %q, %v", content, token, err)
		}
	}
	for _, content := range []string{"", " \n", "# note\nhunter2", "hunter2 b", strings.Repeat("hunter2", 2000)} {
		if _, err := credential.ReadToken(write(t, path, content)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.20q gave error %v", content, err)
		}
	}
}

func TestTokenRotates(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "token"), "old\n")
	set, err := credential.Load(credential.Files{Token: path})
	if err != nil {
		t.Fatal(err)
	}
	for header, want := range map[string]bool{"Bearer old": true, "bearer old": true, "old": false, "Basic old": false, "Bearer ": false, "": false, "Bearer old2": false} {
		if set.Accepts(header) != want {
			t.Errorf("Accepts(%q) = %t", header, !want)
		}
	}
	write(t, path, "")
	if set.Reload() == nil || !set.Accepts("Bearer old") || set.Accepts("Bearer ") {
		t.Error("an emptied file must be reported and leave the old token in force")
	}
	write(t, path, "new")
	if set.Reload() != nil || set.Accepts("Bearer old") || !set.Accepts("Bearer new") {
		t.Error("the new token did not replace the old")
	}
}

func TestIncompleteFilesAreRefused(t *testing.T) {
	a, b := credentialtest.Write(t, t.TempDir()), credentialtest.Write(t, t.TempDir())
	for _, files := range []credential.Files{
		{Cert: a.Cert}, {Key: a.Key}, {ClientCA: a.CA}, {Cert: a.Cert, Key: b.Key}, {Cert: a.Cert, Key: a.Key, ClientCA: a.Key},
	} {
		if _, err := credential.Load(files); err == nil {
			t.Errorf("%+v was accepted", files)
		}
	}
}
