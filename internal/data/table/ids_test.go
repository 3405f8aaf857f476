package table_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/table"
)

func known(id string) bool {
	return slices.Contains([]string{"NEAT1", "H19", "XIST", "miR 21", "ENSG1", "ENSG2", "1", "2", "283131", "7503"}, id)
}

func readIDs(r io.Reader, o table.IDOptions) string {
	var all []string
	for id, err := range table.IDs(r, "in", o) {
		if err != nil {
			return err.Error()
		}
		all = append(all, id.Text)
	}
	return strings.Join(all, " ")
}

func TestIDs(t *testing.T) {
	for name, c := range map[string]struct{ text, column, want string }{
		"plain":                {"NEAT1\r\n\r\n \"H19\" \r\n# note\r\nXIST", "", "NEAT1 H19 XIST"},
		"a misspelt first id":  {"NAET1\nH19\n", "", "NAET1 H19"},
		"a misspelt miRNA":     {"miR 9999\nH19\nXIST\n", "", "miR 9999 H19 XIST"},
		"nothing known":        {"foo\nbar\n", "", "foo bar"},
		"a space within":       {"miR 21\nmiR 21\n", "", "miR 21 miR 21"},
		"a header":             {"Gene Symbols\nNEAT1\n#N/A\n", "", "NEAT1 #N/A"},
		"a title":              {"Hits of 3 May\n\nNEAT1\nH19\n", "", "NEAT1 H19"},
		"a title and a header": {"Results;;\n;;\nrank;lncRNA;padj\n1;FOO;0,01\n2;H19;0,5\n", "", "FOO H19"},
		"one line":             {"NEAT1, H19, FOO\n", "", "NEAT1 H19 FOO"},
		"one line of numbers":  {"283131 7503", "", "283131 7503"},
		"one id with values":   {"NEAT1\t0.5\n", "", "NEAT1"},
		"DESeq2":               {"\"\",\"baseMean\",\"padj\"\n\"ENSG9\",1,NA\n\"ENSG2\",2,0.5\n", "", "ENSG9 ENSG2"},
		"R's row names":        {"baseMean\tpadj\nENSG1\t1\t0.1\nENSG2\t2\t0.5\n", "", "ENSG1 ENSG2"},
		"R's row numbers":      {"\"x\"\n\"1\" \"NEAT1\"\n\"2\" \"H19\"\n", "", "NEAT1 H19"},
		"Entrez ids":           {"hit,fold\n283131,2.5\n7503,1\n", "", "283131 7503"},
		"no header":            {"1,FOO,0.1\n2,H19,0.2\n", "", "FOO H19"},
		"a short first row":    {"FOO\nH19,x\nXIST,y\n", "", "FOO H19 XIST"},
		"the fuller column":    {"symbol,id\nNEAT1,ENSG1\nNA,ENSG2\n", "", "ENSG1 ENSG2"},
		"by name":              {"My table\nid,Best Hit\nENSG1,NEAT1\nENSG2,H19\n", "best_hit", "NEAT1 H19"},
		"by number":            {"id,symbol\nENSG1,NEAT1\nENSG2,H19\n", "2", "NEAT1 H19"},
		"xlsx":                 {workbook([][]any{{"My best hits"}, {"gene"}, {"NEAT1"}, {}, {283131}}), "", "NEAT1 283131"},

		"two columns of ids": {"NEAT1,H19\nXIST,ENSG1\n", "", "in: columns 1 and 2 both hold ids and have no header; choose one with --column"},
		"no such name":       {"a,b\n1,2\n", "c", `in: line 1: no header with a column "c"; this line has "a,b"`},
		"no such number":     {"a,b\n1,2\n", "3", "in: there is no column 3; the table has 2"},
		"ids too far down":   {strings.Repeat("\n", 2000) + "NEAT1\n", "", "in: the first 2000 lines are empty or comments; the ids must begin within them"},
		"only comments":      {"# none\n", "", "in: the file holds no ids"},
	} {
		if got := readIDs(strings.NewReader(c.text), table.IDOptions{Column: c.column, Known: known}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestIDsWithoutAResolver(t *testing.T) {
	if got := readIDs(strings.NewReader("padj,gene_id\n0.1,A\n0.2,B\n"), table.IDOptions{}); got != "A B" {
		t.Errorf("got %q", got)
	}
}

func TestIDsFromAPipeComeAtOnce(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	go fmt.Fprintln(w, "NEAT1") // and nothing more, so that reading ahead would block
	for id, err := range table.IDs(r, "in", table.IDOptions{Known: known}) {
		if id != (table.ID{Text: "NEAT1", Line: 1}) || err != nil {
			t.Errorf("got %v, %v", id, err)
		}
		break
	}
}

// FuzzTable runs each input through unpacking, the search for a header, numbers and id lists.
func FuzzTable(f *testing.F) {
	for _, seed := range []string{
		clean, "t\n\"\";\"a\n\"\"b\"\nNEAT1;1,5\r", "\xff\xfeH\x001\x009\x00", packed(clean, gzipped), packed(clean, zstded), packed(clean, zipped),
		workbook([][]any{{"gene", "mean weight"}, {"H19", 1}}),
	} {
		f.Add([]byte(seed), "")
	}
	f.Fuzz(func(t *testing.T, data []byte, column string) {
		if _, err := weights(bytes.NewReader(data)); err != nil && !strings.HasPrefix(err.Error(), "in: ") {
			t.Fatalf("the error does not name the file: %v", err)
		}
		line := 1
		for id, err := range table.IDs(bytes.NewReader(data), "in", table.IDOptions{Column: column, Known: known}) {
			if err == nil && (id.Text == "" || id.Line < line) {
				t.Fatalf("%q on line %d, after line %d", id.Text, id.Line, line)
			}
			line = id.Line
		}
	})
}
