package main

import (
	"strings"
	"testing"

	"rnago/internal/testkit/trainingtest"
)

func TestEveryFormatSaysThatAMouseRNAWasAnsweredAsHuman(t *testing.T) {
	m := trainingtest.Model(t)
	remote, term := serverFlag(t, m), m.Ontology.ID(m.Terms().Terms()[m.Terms().Len()-1])
	const formats = "table tsv json"
	for command, formats := range map[string]string{
		"annotate ID --all --limit 3": formats + " gaf cafa", "resolve ID": formats, "enrich ID LNC2 --fdr 1": formats, "explain ID " + term: formats,
	} {
		for format := range strings.FieldsSeq(formats) {
			for id, isMouse := range map[string]bool{"Lnc1": true, "LNC1": false} {
				args := strings.Fields(strings.Replace(command, "ID", id, 1) + " --format " + format + " " + remote)
				stdout, stderr, err := execute(t.Context(), "", args...)
				if format == "cafa" {
					stdout = stderr
				}
				if err != nil || strings.Contains(stdout, "mouse") != isMouse {
					t.Errorf("%v: %v\n%.500s", args, err, stdout)
				}
			}
		}
	}
}

func TestTheStarterKnowsMouseRNAsAndSequences(t *testing.T) {
	const fasta = ">known\nTGGAGTGTGACAATGGTGTTTG\n>same-seed\nUGGAGUGUCCCCCUGGUGUUUG\n>other\nACGCGCGCGUUUAAACGCGCGA\n"
	stdout, stderr, _ := execute(t.Context(), fasta, "annotate", "mmu-miR-122-5p", "mmu-miR-709", "--input", "-")
	for _, want := range []string{
		"human counterpart hsa-miR-122-5p (same sequence)", "knows no human counterpart",
		`GTTTG" by sequence`, "same-seed (miRNA)", "the seed GGAGUGU", "its targets are needed",
	} {
		if !strings.Contains(stdout+stderr, want) {
			t.Errorf("the output lacks %q:\n%s%s", want, stdout, stderr)
		}
	}
	if _, novel, _ := strings.Cut(stdout, "same-seed (miRNA)"); strings.Contains(novel, "expressed in") || !strings.Contains(novel, "GO:") {
		t.Errorf("a new miRNA must get terms, and none by expression:\n%s", novel)
	}
}
