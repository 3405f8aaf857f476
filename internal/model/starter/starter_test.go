package starter

import (
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/method"
	"rnago/internal/numeric/kernel"
)

func TestTheStarterIsASmallDefaultModelWithoutTables(t *testing.T) {
	m, err := Model()
	if err != nil || m.Verify() != nil {
		t.Fatal(err, m.Verify())
	}
	if len(stored) > MaxBytes || m.Info.HasTables || m.Info.Method != string(method.Default) || len(m.RNAs()) < 16_000 {
		t.Errorf("%d bytes, %d RNAs, method %s, tables: %t", len(stored), len(m.RNAs()), m.Info.Method, m.Info.HasTables)
	}
}

// The functions are textbook ones. A miRNA's own family's labels play no part in its scores.
func TestTheStarterKnowsWellStudiedMiRNAs(t *testing.T) {
	m, err := Model()
	if err != nil {
		t.Fatal(err)
	}
	for name, function := range map[string]string{
		"hsa-miR-33a-5p":  "cholesterol homeostasis",
		"hsa-miR-146a-5p": "regulation of innate immune response",
	} {
		match, err := m.Names.Resolve(name)
		if err != nil {
			t.Fatal(err)
		}
		term, _ := m.Ontology.Named(function)
		at, _ := m.Terms().Index(term)
		miRNAs := m.OfKind(naming.MiRNA)
		own, other := kernel.NewMatrix(1, m.Terms().Len()), kernel.NewMatrix(1, m.Terms().Len())
		m.Predict(match.Nodes, own)
		rank := 0 // ties count against it
		for i := range miRNAs {
			if m.Predict(miRNAs[i:i+1], other); other.Data[at] >= own.Data[at] {
				rank++
			}
		}
		if rank > len(miRNAs)/100 {
			t.Errorf("%s ranks %d of %d for %s", name, rank, len(miRNAs), function)
		}
	}
}
