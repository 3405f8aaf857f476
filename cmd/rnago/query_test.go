package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/naming"
	"rnago/internal/model"
	"rnago/internal/model/modelfile"
	"rnago/internal/model/starter"
	"rnago/internal/testkit/realdata"
	"rnago/internal/testkit/trainingtest"
	"rnago/server"
)

// serverFlag serves the model on loopback and returns the flag that asks it.
func serverFlag(t *testing.T, m *model.Model) string {
	config := server.DefaultConfig()
	config.Model, config.ShutdownDelay, config.Listen = m, 0, server.Addresses{Public: "127.0.0.1:0"}
	s, err := server.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx) }()
	t.Cleanup(func() { stop(); <-stopped })
	return "--server=" + s.Addresses().Public
}

func namesOfKind(m *model.Model, kind naming.Kind) (names []string) {
	for node := range naming.Node(m.Names.Len()) {
		if m.Names.Kind(node) == kind && !m.Evidence(node).None() {
			names = append(names, m.Names.Name(node))
		}
	}
	return names
}

// tsvColumn returns the distinct values of a column, in order.
func tsvColumn(tsv string, column int) (values []string) {
	for _, line := range slices.Collect(strings.Lines(tsv))[1:] {
		values = append(values, strings.Split(line, "\t")[column])
	}
	return slices.Compact(values)
}

func TestQueriesPrintTheSameWithAndWithoutAServer(t *testing.T) {
	m := trainingtest.Model(t)
	file := filepath.Join(t.TempDir(), "model")
	encoded, err := m.Encode()
	if err == nil {
		err = os.WriteFile(file, encoded, 0o600)
	}
	if err == nil {
		m, err = modelfile.Decode(encoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	remote := serverFlag(t, m)
	miRNAs, proteins := namesOfKind(m, naming.MiRNA), namesOfKind(m, naming.Protein)
	lncRNA, term := namesOfKind(m, naming.LncRNA)[0], m.Ontology.ID(m.Terms().Terms()[m.Terms().Len()-1])
	for _, test := range []struct {
		args          []string
		formats, want string
	}{
		{[]string{"annotate", miRNAs[0], lncRNA}, "table tsv json cafa gaf", lncRNA},
		{[]string{"annotate", "--all", "--ancestors=false", "--aspect", "BP,mf", miRNAs[0]}, "tsv", "biological_process"},
		{append([]string{"annotate", "--new", "novel", "--all-strong", "--all"}, proteins[:8]...), "table tsv json cafa gaf", "novel"},
		{[]string{"explain", lncRNA, term}, "table tsv json", "term|" + term},
		{[]string{"rank", term, "--kind", "miRNA", "--limit", "0"}, "table tsv json", miRNAs[0]},
		{append([]string{"enrich", "--fdr", "1"}, miRNAs[:20]...), "table tsv json", "GO:"},
		{[]string{"resolve", strings.ToLower(lncRNA)}, "table tsv json", lncRNA},
		{[]string{"model"}, "table json", m.Info.Version},
		{[]string{"draw", lncRNA}, "", "<svg"},
	} {
		for format := range strings.SplitSeq(test.formats, " ") {
			args := slices.Clip(test.args)
			if format != "" {
				args = slices.Concat(args, []string{"--format", format})
			}
			local, _, localErr := execute(t.Context(), "", append(args, "--model", file)...)
			served, _, err := execute(t.Context(), "", append(args, remote)...)
			holds := func(want string) bool { return strings.Contains(local, want) }
			if err != nil || localErr != nil || local != served || !slices.ContainsFunc(strings.Split(test.want, "|"), holds) || format == "json" && !json.Valid([]byte(local)) {
				t.Errorf("%v: %v, %v\n%.500s\n%.500s", args, localErr, err, local, served)
			}
		}
	}
}

func TestAnnotateNamesBadIDsAndAnswersTheRest(t *testing.T) {
	m := trainingtest.Model(t)
	names := namesOfKind(m, naming.LncRNA)[:3]
	input := "Results of run 4\r\n\r\nrank;padj;Gene\r\n1;0,01;" + names[1] + "\r\n2;0,02;nothing-like-it\r\n3;0,04;" + names[2] + "\r\n"
	stdout, stderr, err := execute(t.Context(), input, "annotate", serverFlag(t, m), "--all", "--format=tsv", "--input=-", names[0], "\xff")
	if err == nil || err.Error() != "2 of 5 ids got no answer" || !strings.Contains(stderr, `standard input:5: "nothing-like-it": not found`) {
		t.Errorf("got %v and\n%s", err, stderr)
	}
	if got := tsvColumn(stdout, 1); !slices.Equal(got, names) {
		t.Errorf("answered %v, want %v", got, names)
	}
}

func TestQueriesRefuseBadFlags(t *testing.T) {
	remote := serverFlag(t, trainingtest.Model(t))
	for args, want := range map[string]string{
		"annotate " + remote:                         "no ids",
		"annotate x --min-score 2 " + remote:         "from 0 to 1",
		"annotate x --format xml":                    "one of cafa, gaf",
		"annotate x --kind lncrna " + remote:         "--new",
		"annotate x --store=":                        "--store is empty",
		"annotate x --store=a " + remote:             "none of the others",
		"annotate --input missing.txt " + remote:     "missing.txt",
		"enrich x --background= " + remote:           "--background is empty",
		"rank no such process " + remote:             "no such term",
		"annotate x --store=" + t.TempDir() + "/new": "new",
	} {
		if stdout, _, err := execute(t.Context(), "", strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) || stdout != "" {
			t.Errorf("%s: got %v and %q, want an error with %q", args, err, stdout, want)
		}
	}
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	cases, err := os.ReadFile(realdata.Path(t, "cases/names.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := starter.Model()
	if err != nil {
		t.Fatal(err)
	}
	var typed, want []string
	var failures int
	for _, line := range slices.Collect(strings.Lines(string(cases)))[1:] {
		row := strings.Split(line, "\t")
		if mouse, ok := strings.CutPrefix(row[0], "mmu-"); ok { // the starter has the sequences that give it a human counterpart
			row[1] = "hsa-" + mouse
		}
		typed, want = append(typed, row[0]), append(want, row[1])
		if row[1] == "" {
			failures++
		}
	}
	for _, flags := range [][]string{nil, {serverFlag(t, m)}} {
		stdout, stderr, _ := execute(t.Context(), "", slices.Concat([]string{"annotate", "--format=json"}, flags, typed)...)
		var replies []struct {
			Response struct {
				Annotations []struct{ RNA struct{ Name string } }
			}
		}
		if err := json.Unmarshal([]byte(stdout), &replies); err != nil || len(replies) != len(typed) {
			t.Fatalf("%d replies: %v", len(replies), err)
		}
		for i, reply := range replies {
			var got []string
			for _, a := range reply.Response.Annotations {
				got = append(got, a.RNA.Name)
			}
			if slices.Sort(got); strings.Join(got, " ") != want[i] {
				t.Errorf("%v: %s resolves to %v, want %q", flags, typed[i], got, want[i])
			}
		}
		causes := []string{"did you mean hsa-miR-124-3p", "no longer in miRBase", "hsa-miR-192-5p, hsa-miR-215-5p", "protein-coding", "spreadsheet"}
		if len(causes) != failures || slices.ContainsFunc(causes, func(cause string) bool { return !strings.Contains(stderr, cause) }) {
			t.Errorf("%v: want each of %q in\n%s", flags, causes, stderr)
		}
	}
}
