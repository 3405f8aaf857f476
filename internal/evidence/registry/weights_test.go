package registry

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/evidence/support"
)

// An edit replaces the first of some text in a file of [associationFiles]. Without old text it appends.
type edit struct{ file, old, new string }

// weights returns each protein's weight, times its association's reliability, in the RNA's first association whose phrase begins so.
func weights(t *testing.T, rna, phrase string, edits ...edit) map[string]float32 {
	t.Helper()
	files := associationFiles()
	for _, e := range edits {
		if !strings.Contains(files[e.file], e.old) {
			t.Fatalf("%s lacks %q", e.file, e.old)
		} else if e.old == "" {
			files[e.file] += e.new
		} else {
			files[e.file] = strings.Replace(files[e.file], e.old, e.new, 1)
		}
	}
	d, err := loadFiles(t, files)
	if err != nil {
		t.Fatal(err)
	}
	set, _, err := Gather(t.Context(), d, network.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	nodes := make([]naming.Node, len(d.Kinds))
	for i := range nodes {
		nodes[i] = naming.Node(i)
	}
	rnas, err := set.Associate(t.Context(), d.Kinds, nodes)
	if err != nil {
		t.Fatal(err)
	}
	match, _ := d.Names.Resolve(rna)
	own, found := rnas[match.Nodes[0]].Associations, map[string]float32{}
	if i := slices.IndexFunc(own, func(a support.Association) bool {
		return len(a.Proteins) > 0 && strings.HasPrefix(a.Phrases[0], phrase)
	}); i >= 0 {
		for _, p := range own[i].Proteins {
			found[d.Names.Name(p.Node)] = p.Weight * own[i].Reliability
		}
	}
	return found
}

const hosted = "hsa-miR-9001-5p"

func TestATargetWeighsByItsDistinctPapers(t *testing.T) {
	cited := func(gene string, ids ...string) (rows string) {
		for _, id := range ids {
			rows += hosted + "\t" + gene + "\tFunctional MTI\t" + id + "\n"
		}
		return rows
	}
	w := weights(t, hosted, "targets", edit{"mirtarbase", "Support Type", "Support Type\tReferences (PMID)"}, edit{"mirtarbase", "",
		cited("P1", "101", "102", "103") + cited("P2", "1,101", "1,102", "1,103") + cited("P3", "101", "101.0", "PMID:101", "NA") +
			cited("P4", "101") + hosted + "\tP4\tFunctional MTI (Weak)\t102\n" + hosted + "\tP4\tNon-Functional MTI\t103\n"})
	if once := w["P5"]; w["P1"] < 2*once || w["P2"] != w["P1"] || w["P3"] != once || w["P4"] != once {
		t.Errorf("got %v", w)
	}
}

func TestGenesWithOneUTRShareASite(t *testing.T) {
	for strand, want := range map[string]float32{"1": 0.5, "-1": 1} {
		places := "ENSG00000000009\t3\t1000\t9000\t1\nENSG00000000010\t3\t5000\t9000\t" + strand + "\n"
		if w := weights(t, hosted, "has conserved sites", edit{"places", "", places}); w["P9"] != want {
			t.Errorf("on strand %s: got %v", strand, w)
		}
	}
}

func TestAHostCountsWhereItsMiRNAIsFound(t *testing.T) {
	const row = hosted + "/9002-5p"
	inLung, inLiver := weights(t, hosted, "its host"), weights(t, hosted, "its host", edit{"mirnas", peaking(row, 2), peaking(row, 0)})
	if inLung["P10"] == 0 || inLung["P10"] > inLiver["P10"]/4 {
		t.Errorf("a liver host gives a lung miRNA %v, and a liver miRNA %v", inLung, inLiver)
	}
}

func TestANeighbourWeighsByItsCoexpression(t *testing.T) {
	if w := weights(t, "LNC", "inside", edit{"genes", peaking("P4", 3), peaking("P4", 1)}); w["P4"] < 1 || w["P3"] > 0.2 {
		t.Errorf("P3 is closer, but P4 is expressed alike: got %v", w)
	}
	if w := weights(t, "LNC", "inside", edit{"genes", peaking("P3", 2), "P3" + strings.Repeat("\t0", 10) + "\n"}); w["P3"] > 0.2 {
		t.Errorf("P3 is silent: got %v", w)
	}
	if w := weights(t, "LNC", "inside", edit{"genes", peaking("LNC", 1), ""}); w["P3"] < 0.9 || w["P4"] > 0.6 {
		t.Errorf("without a profile, distance decides: got %v", w)
	}
}

func TestAFaintProteinIsNotCoexpressed(t *testing.T) {
	for peak, want := range map[string]bool{"0.4": false, "4.5": true} {
		w := weights(t, "LNC", "expressed in heart", edit{"genes", peaking("P7", 6), "P7\t0\t" + peak + strings.Repeat("\t0", 8) + "\n"})
		if w["P7"] > 0 != want {
			t.Errorf("with a peak of %s: got %v", peak, w)
		}
	}
}

func TestALncRNAGetsTheTargetsOfAWellStudiedMiRNAInIt(t *testing.T) {
	for targets, want := range map[int]int{3: 0, 30: 31} {
		edits := []edit{{"places", "ENSG00000000020\t2\t1000\t2000\t-1.0", "ENSG00000000020\t1\t1000\t2000\t1"}}
		for i := range targets {
			edits = append(edits, edit{"hgnc", "", fmt.Sprintf("HGNC:%d\tT%[1]d\tgene with protein product\t\t\n", 100+i)},
				edit{"mirtarbase", "", fmt.Sprintf("%s\tT%d\t\n", hosted, 100+i)})
		}
		if w := weights(t, "LNC", "hosts miR-9001-5p, which targets", edits...); len(w) != want || w["P6"] > 0 {
			t.Errorf("with %d more targets: got %v", targets, w)
		}
	}
}
