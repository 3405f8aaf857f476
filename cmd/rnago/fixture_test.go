package main

import (
	"context"
	"strings"
	"testing"
)

// execute runs rnago in this process.
func execute(ctx context.Context, stdin string, args ...string) (stdout, stderr string, err error) {
	var out, errOut strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&errOut)
	err = root.ExecuteContext(ctx)
	return out.String(), errOut.String(), err
}

func mustExecute(t *testing.T, args ...string) (stdout string) {
	t.Helper()
	stdout, _, err := execute(t.Context(), "", args...)
	if err != nil {
		t.Fatalf("rnago %s: %v", strings.Join(args, " "), err)
	}
	return stdout
}
