package ontology_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rnago/ontology"
)

const sample = `format-version: 1.2
data-version: go/releases/2026-01-23/go.owl
default-namespace: biological_process
a line without a tag

[Term]
id: GO:4
name: cell death\, programmed {comment="x"} ! a comment
alt_id: GO:40
def: "never closed [
synonym: "is_a: GO:9" NOT_A_SCOPE
is_a: GO:2 {source="y"} ! growth
relationship: part_of GO:2
relationship: part_of GO:3
relationship: has_part GO:5
relationship: part_of GO:7
intersection_of: part_of GO:5
is_a: BFO:15

[Term]
id: GO:1
name: root

[Term]
id: GO:2
name: growth
is_a: GO:1

[Term]
id: GO:3
name: development
is_a: GO:1

[Term]
id: GO:5
name: negative regulation of cell death
is_a: GO:1
relationship: negatively_regulates GO:40
relationship: regulates GO:2

[Term]
id: GO:7
name: binding
namespace: molecular_function

[Term]
id: GO:8
is_obsolete: true
replaced_by: GO:9

[Term]
id: GO:9
is_obsolete: true
replaced_by: GO:40

[Term]
id: GO:10
is_obsolete: true
consider: GO:2

[Term]
id: GO:11
is_obsolete: true
replaced_by: GO:2
replaced_by: GO:3

[Term]
id: GO:12
is_obsolete: true
replaced_by: GO:12

[Term]
id: GO:40
is_obsolete: true

[Typedef]
id: part_of
is_a: overlaps
`

type fataler interface{ Fatal(...any) }

func parse(t fataler, text string) *ontology.DAG {
	dag, err := ontology.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return dag
}

func lookup(t fataler, dag *ontology.DAG, id string) ontology.Term {
	term, err := dag.Lookup(id)
	if err != nil {
		t.Fatal(err)
	}
	return term
}

func ids(dag *ontology.DAG, terms []ontology.Term) string {
	var all []string
	for _, t := range terms {
		all = append(all, dag.ID(t))
	}
	return strings.Join(all, " ")
}

func TestParseFollowsOnlyIsAAndPartOfWithinAnAspect(t *testing.T) {
	dag := parse(t, sample)
	death, growth, development := lookup(t, dag, "GO:4"), lookup(t, dag, "GO:2"), lookup(t, dag, "GO:3")
	named, _ := dag.Named(" Cell Death, Programmed")
	for what, pair := range map[string][2]any{
		"terms":       {dag.Len(), 6},
		"release":     {dag.Release(), "2026-01-23"},
		"name":        {dag.Name(death), "cell death, programmed"},
		"named":       {named, death},
		"aspect":      {dag.Aspect(lookup(t, dag, "GO:7")), ontology.MolecularFunction},
		"ancestors":   {ids(dag, dag.Ancestors(death)), "GO:1 GO:2 GO:3"},
		"children":    {ids(dag, dag.Children(lookup(t, dag, "GO:1"))), "GO:2 GO:3 GO:5"},
		"both links":  {dag.Relation(death, growth), ontology.IsA},
		"part":        {dag.Relation(death, development), ontology.PartOf},
		"regulations": {fmt.Sprint(dag.Regulates(lookup(t, dag, "GO:5"))), fmt.Sprint([]ontology.Regulation{{growth, ontology.Unsigned}, {death, ontology.Negative}})},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: got %v, want %v", what, pair[0], pair[1])
		}
	}
}

func TestLookup(t *testing.T) {
	dag := parse(t, sample)
	for _, id := range []string{"GO:4", " go:4", "GO:40", "GO:9", "GO:8"} {
		if got := dag.ID(lookup(t, dag, id)); got != "GO:4" {
			t.Errorf("%s leads to %s, want GO:4", id, got)
		}
	}
	for id, want := range map[string]error{
		"GO:10": ontology.ErrObsolete, "GO:11": ontology.ErrObsolete, "GO:12": ontology.ErrObsolete, "GO:99": ontology.ErrUnknown, "part_of": ontology.ErrUnknown,
	} {
		if _, err := dag.Lookup(id); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", id, err, want)
		}
	}
}

func TestOtherNamespacesGetFurtherAspects(t *testing.T) {
	dag := parse(t, "[Term]\nid: X:1\nnamespace: disorder\n")
	if aspect := dag.Aspect(0); aspect <= ontology.CellularComponent || dag.AspectName(aspect) != "disorder" {
		t.Errorf("aspect %d, %s", aspect, dag.AspectName(aspect))
	}
}

func chain(length int, closed bool) string {
	var text strings.Builder
	for i := range length {
		fmt.Fprintf(&text, "[Term]\nid: GO:%d\n", i)
		if closed || i+1 < length {
			fmt.Fprintf(&text, "is_a: GO:%d\n", (i+1)%length)
		}
	}
	return text.String()
}

func TestParseRefuses(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a cycle":      {"[Term]\nid: GO:9\nis_a: GO:1\n" + chain(3, true), "cycle: GO:1 -> GO:2 -> GO:0 -> GO:1"},
		"a long cycle": {chain(50_000, true), "cycle: GO:0 -> GO:1"},
		"deep nesting": {chain(7000, false), "nested too deeply"},
		"a cut file":   {"[Term]\nid: GO:1\nis_a: GO:2\n", "line 1: GO:1 has the parent GO:2, which the file lacks"},
		"a double id":  {"[Term]\nid: GO:1\n[Term]\nid: GO:1\n", "line 3: GO:1 is already defined on line 1"},
		"no id":        {"\n[Term]\nname: x\n", "line 2: the term has no id"},
		"another kind": {"gene\tterm\n", "not an ontology"},
		"a huge line":  {"\n" + strings.Repeat("x", 2<<20), "line 2 is longer"},
	} {
		if _, err := ontology.Parse(strings.NewReader(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %.200v, want %q", name, err, c.want)
		}
	}
}

func marshal(t fataler, dag *ontology.DAG) []byte {
	data, err := dag.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// checkSound checks what every DAG must hold, however it was made, and that it survives storing.
func checkSound(t *testing.T, dag *ontology.DAG) {
	data := marshal(t, dag)
	var decoded ontology.DAG
	if err := decoded.UnmarshalBinary(data); err != nil || !bytes.Equal(marshal(t, &decoded), data) {
		t.Fatalf("the DAG does not survive storing: %v", err)
	}
	for term := range ontology.Term(dag.Len()) {
		ancestors := dag.Ancestors(term)
		if !slices.IsSorted(ancestors) || !slices.Equal(ancestors, decoded.Ancestors(term)) || dag.AspectName(dag.Aspect(term)) != decoded.AspectName(decoded.Aspect(term)) {
			t.Fatalf("%s: ancestors %v, decoded %v", dag.ID(term), ancestors, decoded.Ancestors(term))
		}
		for _, ancestor := range ancestors {
			if ancestor >= term || dag.Aspect(ancestor) != dag.Aspect(term) {
				t.Fatalf("%s has the ancestor %s", dag.ID(term), dag.ID(ancestor))
			}
		}
	}
}

func TestUnmarshalRefusesEveryTruncation(t *testing.T) {
	data := marshal(t, parse(t, sample))
	for length := range data {
		if new(ontology.DAG).UnmarshalBinary(data[:length]) == nil {
			t.Errorf("%d of %d bytes passed", length, len(data))
		}
	}
}

// FuzzDecode gives each input to both the OBO parser and the binary decoder.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample))
	f.Add(marshal(f, parse(f, sample)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if dag, err := ontology.Parse(bytes.NewReader(data)); err == nil {
			checkSound(t, dag)
		}
		if dag := new(ontology.DAG); dag.UnmarshalBinary(data) == nil {
			checkSound(t, dag)
		}
	})
}
