package role

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rnago/internal/data/labels"
	"rnago/internal/evidence/registry"
	"rnago/internal/evidence/support"
	"rnago/internal/method"
	"rnago/internal/testkit/synthetic"
	"rnago/ontology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestHitAndChance(t *testing.T) {
	var obo strings.Builder
	for _, term := range []string{
		"1\nname: root", "2\nname: a\nis_a: GO:1", "3\nname: b\nis_a: GO:1", "4\nname: c\nis_a: GO:1",
		"5\nname: step of a\nrelationship: part_of GO:2", "6\nname: brake on b\nis_a: GO:1\nrelationship: negatively_regulates GO:3",
	} {
		obo.WriteString("[Term]\nid: GO:" + term + "\nnamespace: biological_process\n\n")
	}
	dag := must(ontology.Parse(strings.NewReader(obo.String())))
	terms := func(ids string) (list []ontology.Term) {
		for _, id := range ids {
			list = append(list, must(dag.Lookup("GO:"+string(id))))
		}
		return list
	}
	cases := []Case{{Themes: terms("2")}, {Themes: terms("3")}, {Themes: terms("4")}, {Themes: terms("5")}}
	// The first two hit. The third has its theme sixth, and the fourth only the theme's parent.
	// Those two lists fit the first case, and the first list fits the fourth.
	if hit, chance := Hit(dag, cases, [][]ontology.Term{terms("5"), terms("6"), terms("222224"), terms("2")}); hit != 0.5 || chance != 3.0/12 {
		t.Errorf("hit %v, chance %v", hit, chance)
	}

	// Of the high terms, 5 is right and suits one other case; 4 is wrong and suits one. The low term is right and suits none.
	high, low := support.High, support.Low
	f := MeasureTerms(dag, "", []Listed{
		{cases[0], terms("5"), []support.Confidence{high}}, {cases[1], terms("46"), []support.Confidence{high, low}}, {Case: cases[2]}, {Case: cases[3]},
	})
	if f.High != (support.HitRate{Cases: 2, Hit: 0.5, Chance: 2.0 / 6}) || f.Low != (support.HitRate{Cases: 1, Hit: 1}) || f.Cases != 3 {
		t.Errorf("single terms: %+v", f)
	}
}

func TestOnGeneratedDataListsBeatChanceAndShuffledOnesAreNotConfident(t *testing.T) {
	size := synthetic.Small
	size.Proteins, size.Modules, size.Terms = 2000, 40, 200
	data := must(registry.Load(t.Context(), must(synthetic.Write(t.TempDir(), size))))
	proteins, rnas := labels.New(data.Ontology, data.Annotations).Split(data.Kinds)
	file, counts := "A title\n\nRNA;Themes\n", proteins.Counts(data.Ontology)
	for _, node := range rnas.Nodes() {
		file += data.Names.Accession(node) + ";"
		for _, term := range rnas[node] {
			if counts[term] < 100 {
				file += data.Ontology.ID(term) + " "
			}
		}
		file += "\n"
	}
	path := filepath.Join(t.TempDir(), "roles.csv")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	sets := []Set{{"own", must(ReadCases(path, data.Ontology, data.Names))}}
	results := must(Evaluate(t.Context(), data, must(method.NewInput(t.Context(), data, method.DefaultSettings())), proteins, sets, 1))
	if len(results.Figures) != 3 {
		t.Fatalf("want the stand-ins, the miRNAs and the lncRNAs, got %+v", results.Figures)
	}
	for _, f := range results.Figures {
		if f.Hit < f.Chance+0.1 {
			t.Errorf("%+v", f)
		}
	}
	if all, shuffled := results.Lists[2], results.Lists[3]; shuffled.Confident > shuffled.RNAs/10 || all.Confident < all.RNAs/8 {
		t.Errorf("%+v, %+v", all, shuffled)
	}
}
