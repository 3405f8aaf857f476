package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/testkit/trainingtest"
)

func TestServeRefusesDoubtfulSettings(t *testing.T) {
	for _, test := range []struct{ variable, value, args, want string }{
		{"RNAGO_STORE", "", "", "--store is empty"},
		{"RNAGO_TOKEN_FILE", "", "", "--token-file is empty"},
		{"RNAGO_MAX_CALLS", "many", "", "RNAGO_MAX_CALLS"},
		{"RNAGO_MAX_CALLS", "many", "--max-calls=0 --store=s", "must be positive"}, // the flag wins
		{"RNAGO_ADMIN_LISTEN", "127.0.0.1:0", "", "needs --admin-token-file"},
		{"RNAGO_STORE", "s", "--model=m", "none of the others"},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Setenv(test.variable, test.value)
			if _, _, err := execute(t.Context(), "", strings.Fields("serve "+test.args)...); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestStoreCommands(t *testing.T) {
	m, file := trainingtest.Model(t), filepath.Join(t.TempDir(), "model")
	compact, err := m.Compact()
	if err != nil {
		t.Fatal(err)
	}
	first, second := t.TempDir(), t.TempDir()
	for path, encode := range map[string]func() ([]byte, error){file: m.Encode, file + "2": compact.Encode} {
		if data, err := encode(); err != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	for _, step := range []struct{ store, args, want string }{
		{first, "copy --if-empty --model " + file, m.Info.Version + " is now current"},
		{first, "copy --if-empty --model " + file + "2", "nothing was copied"},
		{first, "copy --promotion=never --model " + file + "2", "kept but not promoted"},
		{first, "versions", m.Info.Version + "  *"},
		{first, "promote " + compact.Info.Version, compact.Info.Version + " is now current"},
		{second, "copy --from " + first, compact.Info.Version + " is now current"},
		{first, "rollback", m.Info.Version + " is now current"},
		{first, "prune --keep=0", "Deleted " + compact.Info.Version},
	} {
		if stdout, _, err := execute(t.Context(), "", append(strings.Fields("store "+step.args), "--store", step.store)...); err != nil || !strings.Contains(stdout, step.want) {
			t.Fatalf("%s: %v, %s", step.args, err, stdout)
		}
	}
}
