package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"rnago/internal/model"
	"rnago/internal/testkit/synthetic"
	"rnago/internal/testkit/trainingtest"
)

// annotate decodes only some sections. Damage to one of those must be reported, and damage to another must not show.
func TestAnnotateAnswersRightlyOrNotAtAllFromADamagedModel(t *testing.T) {
	file, err := trainingtest.Model(t).Encode()
	if err != nil {
		t.Fatal(err)
	}
	sections, err := model.Unpack(file)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "model.rnago")
	for _, options := range [][]string{nil, {"--all"}, {"--aspect", "mf"}, {"--ancestors"}} {
		annotate := func(file []byte) (string, error) {
			if err := os.WriteFile(path, file, 0o600); err != nil {
				t.Fatal(err)
			}
			isolated := synthetic.LncRNA(synthetic.Small.LncRNAs - 1)
			stdout, _, err := execute(t.Context(), "", slices.Concat([]string{"annotate", "--model", path, synthetic.MiRNA(0), synthetic.LncRNA(0), isolated}, options)...)
			return stdout, err
		}
		want, err := annotate(file)
		if err != nil {
			t.Fatal(err)
		}
		var refused int
		for name, whole := range sections {
			sections.Add(name, []byte{0xff})
			damaged, err := sections.Pack()
			if sections[name] = whole; err != nil {
				t.Fatal(err)
			}
			if got, err := annotate(damaged); errors.Is(err, model.ErrCorrupt) {
				refused++
			} else if err != nil || got != want {
				t.Errorf("%v with a damaged %s: %v\n%s", options, name, err, got)
			}
		}
		if refused == 0 || refused == len(sections) {
			t.Errorf("%v: %d of %d sections matter", options, refused, len(sections))
		}
	}
}
