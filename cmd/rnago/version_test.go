package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestVersionNamesTheProgramAndTheStarter(t *testing.T) {
	if printed := mustExecute(t, "--version"); !regexp.MustCompile(`^rnago \S+ \(go.+\)\nstarter model \d{8}T\d{6}Z-\w{12} \(GO 20`).MatchString(printed) {
		t.Errorf("printed %q", printed)
	}
	if !strings.Contains(mustExecute(t), "Available Commands") {
		t.Error("no help without arguments")
	}
	if _, _, err := execute(t.Context(), "", "anotate"); err == nil || !strings.Contains(err.Error(), "annotate") {
		t.Errorf("a misspelt command gave %v", err)
	}
}
