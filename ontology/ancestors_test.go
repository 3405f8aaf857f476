package ontology_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/table"
	"rnago/internal/testkit/realdata"
	"rnago/ontology"
)

// plainParents reads the live terms' parents within their namespaces in the simplest way.
func plainParents(text string) map[string][]string {
	parents, namespaces := map[string][]string{}, map[string]string{}
	for stanza := range strings.SplitSeq(text, "\n\n") {
		if !strings.HasPrefix(stanza, "[Term]") || strings.Contains(stanza, "\nis_obsolete: true") {
			continue
		}
		var id string
		for line := range strings.Lines(stanza) {
			switch words := strings.Fields(line); {
			case words[0] == "id:":
				id, parents[words[1]] = words[1], nil
			case words[0] == "namespace:":
				namespaces[id] = words[1]
			case words[0] == "is_a:":
				parents[id] = append(parents[id], words[1])
			case words[0] == "relationship:" && words[1] == "part_of":
				parents[id] = append(parents[id], words[2])
			}
		}
	}
	for id, list := range parents {
		parents[id] = slices.DeleteFunc(list, func(parent string) bool { return namespaces[parent] != namespaces[id] })
	}
	return parents
}

func climb(parents map[string][]string, id string, seen map[string]bool) {
	for _, parent := range parents[id] {
		if !seen[parent] {
			seen[parent] = true
			climb(parents, parent, seen)
		}
	}
}

func checkAncestors(t fataler, dag *ontology.DAG, text string) {
	parents := plainParents(text)
	if len(parents) != dag.Len() {
		t.Fatal(dag.Len(), " terms, want ", len(parents))
	}
	for id := range parents {
		want := map[string]bool{}
		climb(parents, id, want)
		got := dag.Ancestors(lookup(t, dag, id))
		if len(got) != len(want) || slices.ContainsFunc(got, func(a ontology.Term) bool { return !want[dag.ID(a)] }) {
			t.Fatal(id, ": ancestors ", ids(dag, got), ", want ", slices.Sorted(maps.Keys(want)))
		}
	}
}

// The counts of terms and links come from a separate count with regular expressions.
func TestAncestorsOfReleasesMatchAPlainTraversal(t *testing.T) {
	for file, want := range map[string]string{
		"human/go-basic.obo.gz":                 "2022-07-01 43558 77055",
		"layouts/go-basic.2018-09-19.obo.gz":    "2018-09-19 45049 84111",
		"layouts/go.2015-07-11.obo.gz":          "2015-07-11 41503 78403",
		"layouts/goslim_generic.2026-01-23.obo": "2026-01-23 141 43",
	} {
		t.Run(file, func(t *testing.T) {
			text := readText(t, realdata.Path(t, "data/"+file))
			dag := parse(t, text)
			links := 0
			for term := range ontology.Term(dag.Len()) {
				links += len(dag.Parents(term))
			}
			if got := fmt.Sprint(dag.Release(), " ", dag.Len(), links); got != want {
				t.Errorf("release, terms and links: got %s, want %s", got, want)
			}
			checkAncestors(t, dag, text)
			checkSound(t, dag)
		})
	}
}

func readText(t *testing.T, path string) string {
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := table.Text(bytes.NewReader(packed), table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	text, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func drawStanzas(t *rapid.T) []string {
	numbers := rapid.SliceOfNDistinct(rapid.IntRange(0, 999), 1, 40, rapid.ID).Draw(t, "ids")
	var stanzas []string
	for i, number := range numbers {
		stanza := fmt.Sprintf("[Term]\nid: GO:%d\nnamespace: n%d", number, rapid.IntRange(0, 1).Draw(t, "namespace"))
		for range rapid.IntRange(0, min(i, 4)).Draw(t, "links") {
			tag := rapid.SampledFrom([]string{"is_a:", "relationship: part_of", "relationship: has_part", "relationship: regulates"}).Draw(t, "tag")
			stanza += fmt.Sprintf("\n%s GO:%d", tag, rapid.SampledFrom(numbers[:i]).Draw(t, "parent"))
		}
		stanzas = append(stanzas, stanza)
	}
	return stanzas
}

func TestAncestorsOfAnyDAGInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stanzas := drawStanzas(t)
		text := strings.Join(stanzas, "\n\n")
		dag := parse(t, text)
		checkAncestors(t, dag, text)
		shuffled := parse(t, strings.Join(rapid.Permutation(stanzas).Draw(t, "order"), "\n\n"))
		if !bytes.Equal(marshal(t, dag), marshal(t, shuffled)) {
			t.Fatal("the order of stanzas changed the DAG")
		}
	})
}

func TestPropagateGivesEachTermTheBestScoreBelowIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dag := parse(t, strings.Join(drawStanzas(t), "\n\n"))
		var chosen []ontology.Term
		for _, term := range rapid.SliceOf(rapid.IntRange(0, dag.Len()-1)).Draw(t, "terms") {
			chosen = append(chosen, ontology.Term(term))
		}
		subset := dag.Subset(chosen)
		scores := rapid.SliceOfN(rapid.Float32Range(0, 1), subset.Len(), subset.Len()).Draw(t, "scores")
		want := slices.Clone(scores)
		for i, term := range subset.Terms() {
			for _, ancestor := range dag.Ancestors(term) {
				at, ok := subset.Index(ancestor)
				if !ok {
					t.Fatalf("the subset lacks %s", dag.ID(ancestor))
				}
				want[at] = max(want[at], scores[i])
			}
		}
		if subset.Propagate(scores); !slices.Equal(scores, want) {
			t.Fatalf("got %v, want %v", scores, want)
		}
	})
}
