package store

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestPruneKeepsWhatTheManifestPointsTo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var m Manifest
		for step := range rapid.IntRange(1, 30).Draw(t, "steps") {
			m.Versions = append(m.Versions, Entry{Version: strconv.Itoa(step)})
			if step == 0 || rapid.Bool().Draw(t, "promote") {
				m.promote(rapid.SampledFrom(m.Versions).Draw(t, "version").Version)
			}
			before, keep := len(m.Versions), rapid.IntRange(0, 8).Draw(t, "keep")
			if pruned := m.prune(keep); len(m.Versions) != min(before, keep+1) || len(pruned)+len(m.Versions) != before {
				t.Fatalf("keeping %d of %d left %d", keep, before, len(m.Versions))
			}
			for _, version := range append([]string{m.Current}, m.Earlier...) {
				if _, err := m.Find(version); err != nil || slices.Contains(m.Earlier, m.Current) {
					t.Fatalf("%+v: %v", m, err)
				}
			}
		}
	})
}
