package query

import (
	"math/rand/v2"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/eval/role"
	"rnago/internal/model/starter"
	"rnago/internal/testkit/realdata"
	"rnago/ontology"
)

// Each well-known miRNA is given by its name, and by its seed followed by random nucleotides.
func TestANewSequenceGetsTheRoleOfItsSeed(t *testing.T) {
	path := realdata.Path(t, "cases/roles/known_roles.tsv")
	m, err := starter.Model()
	if err != nil {
		t.Fatal(err)
	}
	all, err := role.ReadCases(path, m.Ontology, m.Names)
	if err != nil {
		t.Fatal(err)
	}
	listed := func(a Annotation) (terms []ontology.Term) {
		for _, term := range a.Terms {
			terms = append(terms, term.Term)
		}
		return terms
	}
	e, random := New(m), rand.New(rand.NewPCG(1, 0))
	var cases []role.Case
	var byName, bySeed [][]ontology.Term
	for _, c := range all {
		if m.Names.Kind(c.Node) != naming.MiRNA {
			continue
		}
		sequence := []byte(m.Names.Sequence(c.Node))
		for i := 8; i < len(sequence); i++ {
			sequence[i] = "ACGU"[random.IntN(4)]
		}
		_, failure := m.Names.Resolve(string(sequence))
		novel, _ := e.AnnotateSequence(failure, DefaultSelection) // a failure is a miss
		cases, byName, bySeed = append(cases, c), append(byName, listed(e.Annotate(c.Node, DefaultSelection))), append(bySeed, listed(novel))
	}
	known, knownChance := role.Hit(m.Ontology, cases, byName)
	hit, chance := role.Hit(m.Ontology, cases, bySeed)
	t.Logf("%d miRNAs: hit %.2f (chance %.2f) by name, %.2f (%.2f) by seed", len(cases), known, knownChance, hit, chance)
	if hit < 2*chance || hit == 0 {
		t.Error("a seed's targets name the role less than twice as often as chance")
	}
}
