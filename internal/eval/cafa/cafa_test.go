package cafa

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"rnago/internal/testkit/realdata"
	"rnago/ontology"
)

const obo = `
[Term]
id: GO:0000001
name: process
namespace: biological_process

[Term]
id: GO:0000002
name: growth
namespace: biological_process
is_a: GO:0000001

[Term]
id: GO:0000003
name: cell growth
namespace: biological_process
alt_id: GO:0000033
is_a: GO:0000002

[Term]
id: GO:0000004
name: death
namespace: biological_process
is_a: GO:0000001
`

const (
	plainTruth       = "a\tGO:0000003\nb\tGO:0000004\n"
	plainPredictions = "a\tGO:0000003\t0.5\na\tGO:0000004\t0.25\nb\tGO:0000002\t0.75\n"
)

func parse(tb testing.TB, text string) *ontology.DAG {
	tb.Helper()
	dag, err := ontology.Parse(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return dag
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// records returns a TSV's rows by column name.
func records(t *testing.T, tsv string) (rows []map[string]string) {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(tsv))
	reader.Comma = '\t'
	all, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i := 1; i < len(all); i++ {
		row := make(map[string]string)
		for column, name := range all[0] {
			row[name] = all[i][column]
		}
		rows = append(rows, row)
	}
	return rows
}

func score(t *testing.T, dag *ontology.DAG, job Job) (row map[string]string, notes []string, err error) {
	t.Helper()
	var tsv strings.Builder
	if notes, err = job.Score(t.Context(), dag, &tsv); err != nil {
		return nil, notes, err
	}
	return records(t, tsv.String())[0], notes, nil
}

func jobOf(t *testing.T, truth, predicted string) Job {
	return Job{Truth: write(t, "truth.tsv", truth), Predictions: []string{write(t, "predicted.tsv", predicted)}}
}

func TestAgreesWithCAFAEvaluator(t *testing.T) {
	folder := realdata.Path(t, "cases/cafa")
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	dag, expected := parse(t, read("IDPO_disorder_function.obo")), records(t, read("expected.tsv"))
	if len(expected) == 0 {
		t.Fatal("no expected rows")
	}
	for _, want := range expected {
		got, _, err := score(t, dag, Job{
			Truth:       filepath.Join(folder, "ground_truth.tsv"),
			Predictions: []string{filepath.Join(folder, "predictions", want["file"])},
			KeepRoots:   want["roots"] == "kept",
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, column := range []string{"threshold", "precision", "recall", "fmax", "smin"} {
			g, _ := strconv.ParseFloat(got[column], 64)
			w, _ := strconv.ParseFloat(want[column], 64)
			if w == 0 || math.Abs(g-w) > 1e-5 {
				t.Errorf("%s with roots %s: %s = %s, want %s", want["file"], want["roots"], column, got[column], want[column])
			}
		}
	}
}

// Between 0.25 and 0.5, a has both its terms and no other, and b only a false one.
func TestFormsOfTheSameTablesScoreAlike(t *testing.T) {
	dag := parse(t, obo)
	for name, files := range map[string][2]string{
		"plain":                   {plainTruth, plainPredictions},
		"CAFA frame":              {plainTruth, "AUTHOR lab\nMODEL 1\nKEYWORDS machine learning, networks.\n" + strings.ReplaceAll(plainPredictions, "\t", " ") + "END\n"},
		"CAFA 5 truth":            {"EntryID\tterm\taspect\na\tGO:0000003\tBPO\nb\tGO:0000004\tBPO\n", plainPredictions},
		"title and decimal comma": {"Truth of 2024\r\n\r\nRNA;GO term\r\nA;go:0000033\r\nB;GO:0000004\r\n", "a;GO:0000003;0,5\na;GO:0000004;0,25\nb;GO:0000002;0,75\n"},
		"term first":              {"GO:0000003,a\nGO:0000004,b\n", "score,term,rna\n0.5,GO:0000003,a\n0.25,GO:0000004,a\n0.75,GO:0000002,b\n"},
		"row numbers":             {",name,go\n0,a,GO:0000003\n1,b,GO:0000004\n", "1,a,GO:0000003,0.5\n2,a,GO:0000004,0.25\n3,b,GO:0000002,0.75\n"},
		"numeric targets":         {"1\tGO:0000003\n2\tGO:0000004\n", "1\tGO:0000003\t0.5\n1\tGO:0000004\t0.25\n2\tGO:0000002\t0.75\n"},
		"numbered columns":        {"V1\tV2\n" + plainTruth, "0\t1\t2\n" + plainPredictions},
		"repeats":                 {plainTruth + plainTruth, plainPredictions + "a\tGO:0000003\t0.1\na\tGO:0000002\t0.1\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got, notes, err := score(t, dag, jobOf(t, files[0], files[1]))
			if err != nil || notes != nil {
				t.Fatal(err, notes)
			}
			for column, want := range map[string]string{"cases": "2", "fmax": "0.500000", "threshold": "0.26", "coverage": "0.500000", "smin": "0.707107", "term_auc": ""} {
				if got[column] != want {
					t.Errorf("%s = %q, want %q", column, got[column], want)
				}
			}
		})
	}
}

func TestWeights(t *testing.T) {
	job := jobOf(t, plainTruth, plainPredictions)
	job.Weights = write(t, "IA.txt", "GO:0000002\t6\nGO:0000004\t8\n")
	// The mean weight missed is 4, and the mean false weight 3.
	if got, _, err := score(t, parse(t, obo), job); err != nil || got["smin"] != "5.000000" {
		t.Errorf("smin = %q, %v; want 5", got["smin"], err)
	}
}

func TestRowsLeftOutAreCounted(t *testing.T) {
	_, notes, err := score(t, parse(t, obo), jobOf(t, plainTruth, plainPredictions+"a\tGO:9999999\t1\nz\tGO:0000002\t1\nz\tGO:0000003\t1\n"))
	all := strings.Join(notes, "\n")
	if err != nil || !strings.Contains(all, "1 row(s) left out for their term (line 4") || !strings.Contains(all, `2 row(s) left out for their target (line 5: "z"`) {
		t.Errorf("notes = %q, error = %v", notes, err)
	}
}

func TestBadPredictions(t *testing.T) {
	dag := parse(t, obo)
	for content, want := range map[string]string{
		"":                                         "empty",
		"a\tHP:0000001\t1\n":                       "term of the ontology",
		"a\tgrowth\t1\n" + plainPredictions:        `line 1: column 2: "growth" is not a term id`,
		plainTruth:                                 "0 columns could be the score",
		"a,GO:0000003,0,5\n":                       "2 columns could be the score",
		"z\tGO:0000003\t1\n":                       "not in the truth",
		"a\tGO0000003\t1\n" + plainPredictions:     `line 1: column 2: "GO0000003" is not a term id`,
		plainPredictions + "a\tGO:0000002\t87\n":   "line 4: column 3: the score \"87\" is not between 0 and 1",
		plainPredictions + "a\tGO:0000002\n":       "line 4: column 3: the score",
		plainPredictions + "a\tGO:0000002\t0\t5\n": "line 4: another number",
		plainPredictions + "\tGO:0000002\t1\n":     "line 4: column 1: the target is missing",
		"a\tGO:0000003\t1\tGO:0000004\n":           "line 1: the row has several terms",
	} {
		if _, _, err := score(t, dag, jobOf(t, plainTruth, content)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "predicted.tsv") {
			t.Errorf("%q: error = %v, want %q and the file's name", content, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	dag := parse(f, obo)
	f.Add(plainPredictions)
	f.Add("title\nscore;term;rna\n0,5;GO:0000003;a\nEND\n")
	f.Fuzz(func(t *testing.T, content string) {
		path := write(t, "fuzzed", content)
		for _, form := range []Form{Truth, predictions, weights} {
			_, _ = Read(path, dag, form, func(row Row) error {
				if !(row.Number >= 0 && row.Number <= form.most) || form.target == (row.Target == "") || int(row.Term) >= dag.Len() {
					t.Errorf("form %+v gave %+v", form, row)
				}
				return nil
			})
		}
	})
}
