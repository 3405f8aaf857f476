package labels

import (
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/ontology"
)

const chain = `
[Term]
id: GO:1
name: process
namespace: biological_process

[Term]
id: GO:2
name: growth
namespace: biological_process
is_a: GO:1

[Term]
id: GO:3
name: cell growth
namespace: biological_process
is_a: GO:2

[Term]
id: GO:4
name: function
namespace: molecular_function

[Term]
id: GO:5
name: binding
namespace: molecular_function
is_a: GO:4
`

func TestSet(t *testing.T) {
	dag, err := ontology.Parse(strings.NewReader(chain))
	if err != nil {
		t.Fatal(err)
	}
	terms := func(names ...string) (terms []ontology.Term) {
		for _, name := range names {
			term, _ := dag.Named(name)
			terms = append(terms, term)
		}
		slices.Sort(terms)
		return terms
	}
	set := FromTerms(dag, map[naming.Node][]ontology.Term{0: terms("cell growth", "binding"), 1: terms("growth"), 2: terms("process")})

	if got := set.Nodes(); !slices.Equal(got, []naming.Node{0, 1}) {
		t.Errorf("labelled nodes are %v; one with only a root should be left out", got)
	}
	if got, want := set.Of(0), terms("growth", "cell growth", "binding"); !slices.Equal(got, want) {
		t.Errorf("propagated terms are %v, want %v", got, want)
	}
	if got, want := set.MostSpecific(dag, 0), terms("cell growth", "binding"); !slices.Equal(got, want) {
		t.Errorf("most specific terms are %v, want %v", got, want)
	}
	if got, want := set.CarriedBy(dag, 2), terms("growth"); !slices.Equal(got, want) {
		t.Errorf("terms of two nodes are %v, want %v", got, want)
	}
	// One of the two nodes with a process has cell growth; the only node with a function binds.
	rates := set.Rates(dag)
	if growth, binding := rates[terms("cell growth")[0]], rates[terms("binding")[0]]; growth != 1.5/4 || binding != 1.5/3 {
		t.Errorf("rates are %v and %v; each should count only the nodes of its aspect", growth, binding)
	}
}
