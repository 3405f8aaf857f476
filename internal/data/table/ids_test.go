package table_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/table"
)

var genes = table.Genes{
	"NEAT1": {"NEAT1"}, "ENSG1": {"NEAT1"}, "283131": {"NEAT1"}, "H19": {"H19"}, "ENSG2": {"H19"}, "XIST": {"XIST"}, "7503": {"XIST"},
	"miR 21": {"21-5p"}, "miR-9-5p": {"9-5p"}, "MIMAT9": {"9-5p"}, "mir-9": {"9-3p", "9-5p"}, "MIMAT7": {"7-3p"}, "mir-7": {"7-3p", "7-5p"},
	"1": nil, "2": nil, "TP53": nil, "ENSG53": nil, "MYC": nil, "ENSG8": nil, "Up": nil, "up": nil, "UP": nil, "stat": nil, "B": nil,
}

// eachID calls f for the ids of a file.
func eachID(r io.Reader, o table.IDOptions, f func(table.ID) bool) error {
	if o.Resolve == nil {
		o.Resolve = func(cells []string) (table.Genes, error) {
			asked := maps.Clone(genes)
			maps.DeleteFunc(asked, func(id string, _ []string) bool { return !slices.Contains(cells, id) })
			return asked, nil
		}
	}
	list, err := table.OpenIDs(r, "in", o)
	if err != nil {
		return err
	}
	defer list.Close()
	for id, err := range list.IDs() {
		if err != nil || !f(id) {
			return err
		}
	}
	return nil
}

func readIDs(text string, o table.IDOptions) string {
	var all []string
	if err := eachID(strings.NewReader(text), o, func(id table.ID) bool { all = append(all, id.Text); return true }); err != nil {
		return err.Error()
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

		"a title with a comma":      {"Results, May\n,fold\nFOO,1\nH19,2\n", "", "FOO H19"},
		"a heading outweighs votes": {"host,miRNA\nH19,novel-1\nXIST,miR-9-5p\n", "", "novel-1 miR-9-5p"},
		"even with no vote":         {"lncRNA,gene\nFOO,H19\nBAR,XIST\n", "", "FOO BAR"},
		"proteins do not vote":      {"a,b,c\nTP53,FOO,Up\nMYC,H19,Up\n", "", "FOO H19"},
		"numbers that are not ids":  {",transcript,fold\n7503,T1,1\n283131,T2,2\n", "", "T1 T2"},
		"numbers headed as ids":     {"fold,note,Entrez ID\n2,x,7503\n", "", "7503"},
		"Entrez ids after a count":  {",hit\n1,7503\n2,283131\n", "", "7503 283131"},
		"no RNA near the top":       {",stat,B,symbol\nENSG53,1,2,TP53\nENSG8,1,2,MYC\n", "", "ENSG53 ENSG8"},
		"a biotype is no heading":   {"NEAT1,lncRNA\nH19,lncRNA\n", "", "NEAT1 H19"},
		"arms beside precursors":    {"miRNA_ID\tn\tregion\nmir-9\t4\tmature,MIMAT9\nmir-9\t1\tprecursor\nmir-7\t2\tstar,MIMAT7\n", "", "MIMAT9 MIMAT7"},
		"arms below a row of units": {"miRNA_ID\tn\tregion\n\t(reads)\t\nmir-9\t4\tmature,MIMAT9\n", "", "MIMAT9"},
		"a heading in two words":    {"```\nLnc RNA,nearest\nH19,XIST\n```\n", "", "H19"},
		"a header behind #":         {"# run 4\n#miRNA\tn\tprecursor\nmiR-9-5p\t4\tmir-9\n", "", "miR-9-5p"},
		"a comment as wide":         {"# made today, by hand\ngene,n\nFOO,1\n", "", "FOO"},
		"an unnamed last column":    {"p,fold,\n0.1,2,H19\n0.2,1,FOO\n", "", "H19 FOO"},
		"an id heading alone":       {"padj,gene_id\n0.1,A\n0.2,C\n", "", "A C"},
		"samples named by numbers":  {"gene,0,24\nH19,1,2\n", "", "H19"},

		"two columns of ids":     {"NEAT1,H19\nXIST,ENSG1\n", "", "in: columns 1 and 2 both hold ids; choose one with --column"},
		"two lists":              {"up,down\nNEAT1,H19\nXIST,\n", "", `in: columns 1 ("up") and 2 ("down") both hold ids; choose one with --column`},
		"two headings of RNAs":   {"miRNA,lncRNA\nmiR-9-5p,FOO\nmiR-9-5p,H19\n", "", `in: columns 1 ("miRNA") and 2 ("lncRNA") both hold ids; choose one with --column`},
		"probe sets":             {",mean,stat\n900001,1.5,2\n900002,2.5,3\n", "", "in: no column holds known RNAs; if one holds ids, name it with --column"},
		"row numbers and text":   {",probe\n7503,p1\n283131,p2\n", "", "in: no column holds known RNAs; if one holds ids, name it with --column"},
		"samples in rows":        {"sample,H19,XIST\n7503,1,2\n2,3,4\n", "", `in: the ids, such as "H19", run across the header; transpose the table`},
		"samples named as genes": {"sample,H19,XIST,group\nMYC,1,2,a\nTP53,3,4,b\n", "", `in: the ids, such as "H19", run across the header; transpose the table`},
		"only a header":          {",mean,stat,B\n", "", "in: the table has no rows, only a header"},
		"no such name":           {"a,b\n1,2\n", "c", `in: line 1: no header with a column "c"; this line has "a,b"`},
		"no such number":         {"a,b\n1,2\n", "3", "in: there is no column 3; the table has 2"},
		"ids too far down":       {strings.Repeat("\n", 2000) + "NEAT1\n", "", "in: the file holds no ids in its first 2000 lines"},
	} {
		if got := readIDs(c.text, table.IDOptions{Column: c.column}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestIDsOfPartners(t *testing.T) {
	for text, want := range map[string]string{
		"change,hit\nUP,TP53\nUP,MYC\nUP,FOO\n": "TP53 MYC FOO",
		"miRNA,target\nmiR-9-5p,TP53\n":         `in: columns 1 ("miRNA") and 2 ("target") both hold ids; choose one with --column`,
		"from,to\nTP53,MYC\n":                   `in: columns 1 ("from") and 2 ("to") both hold ids; choose one with --column`,
	} {
		if got := readIDs(text, table.IDOptions{Proteins: true}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnErrorNamesTheFilesOwnFlag(t *testing.T) {
	for _, text := range []string{"up,down\nNEAT1,H19\nXIST,\n", ",probe\n7503,p1\n283131,p2\n"} {
		if got := readIDs(text, table.IDOptions{FlagPrefix: "background-"}); !strings.HasSuffix(got, " with --background-column") {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestATableTakesOneCall(t *testing.T) {
	text := "gene" + strings.Repeat(",note", 30) + "\n"
	for row := range 300 {
		text += "H19"
		for column := range 30 {
			text += fmt.Sprintf(",r%dc%d", row, column)
		}
		text += "\n"
	}
	var calls []int
	got := readIDs(text, table.IDOptions{Resolve: func(cells []string) (table.Genes, error) {
		calls = append(calls, len(cells))
		return genes, nil
	}})
	if len(calls) != 1 || calls[0] > 1000 || strings.Count(got, "H19") != 300 {
		t.Errorf("calls of %v cells gave %.80q", calls, got)
	}
}

// Spreadsheets pad the short header that R writes above row names.
func TestPaddedHeaderKeepsItsColumns(t *testing.T) {
	list, err := table.OpenIDs(strings.NewReader("fold,padj,\nH19,2,0.5\n"), "in", table.IDOptions{Column: "padj"})
	if err != nil || list.Column != 2 {
		t.Errorf("got %+v, %v", list, err)
	}
}

func TestIDsFromAPipeComeAtOnce(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	go fmt.Fprintln(w, "NEAT1") // and nothing more, so that reading ahead would block
	var first table.ID
	if err := eachID(r, table.IDOptions{}, func(id table.ID) bool { first = id; return false }); err != nil || first.Text != "NEAT1" {
		t.Errorf("got %v, %v", first, err)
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
		_ = eachID(bytes.NewReader(data), table.IDOptions{Column: column}, func(id table.ID) bool {
			if id.Text == "" || id.Line < line {
				t.Fatalf("%q on line %d, after line %d", id.Text, id.Line, line)
			}
			line = id.Line
			return true
		})
	})
}
