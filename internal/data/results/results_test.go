package results

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"rnago/internal/data/table"
)

func read(text string, o Options) (*Lists, error) {
	t, err := table.OpenIDs(strings.NewReader(text), "t.csv", table.IDOptions{Resolve: func(cells []string) (table.Genes, error) {
		genes := table.Genes{}
		for _, cell := range cells {
			if strings.HasPrefix(cell, "LNC") {
				genes[cell] = []string{cell}
			}
		}
		return genes, nil
	}})
	if err != nil {
		return nil, err
	}
	defer t.Close()
	return Read(t, o)
}

func summary(l *Lists) string {
	return fmt.Sprintf("%v %.1f %v", l.IDs, l.Changes, l.Background)
}

const deseq2 = `"","baseMean","log2FoldChange","lfcSE","stat","pvalue","padj"
"LNC1",90,2,0.5,4,1e-4,0.001
"LNC2",80,-1,0.25,-4,1e-3,0.02
"LNC3",70,0.5,0.5,1,0.1,0.4
"LNC4",1,3,3,1,0.1,NA
`

func TestTheToolsTablesGiveTheSameLists(t *testing.T) {
	for name, text := range map[string]string{
		"DESeq2":                deseq2,
		"DESeq2 by write.csv2":  strings.NewReplacer(",", ";", ".", ",").Replace(deseq2),
		"DESeq2 by write.table": strings.ReplaceAll(deseq2[3:], ",", " "),
		"DESeq2 in Galaxy":      strings.NewReplacer(",", "\t", `"`, "").Replace(deseq2[strings.Index(deseq2, "\n")+1:]),
		"DESeq2 with s-values":  "id,baseMean,log2FoldChange,lfcSE,svalue\nLNC1,9,2,1,0.001\nLNC2,9,-1,1,0.01\nLNC3,9,1,1,0.3\n",
		"edgeR":                 "logFC\tlogCPM\tF\tPValue\tFDR\nLNC1\t2\t5\t30\t1e-5\t1e-4\nLNC2\t-1\t5\t9\t0.001\t0.01\nLNC3\t1\t5\t1\t0.4\t0.5\n",
		"edgeR before topTags":  "gene,logFC,logCPM,LR,PValue\nLNC1,2,5,30,1e-5\nLNC2,-1,5,9,0.03\nLNC3,1,5,1,0.9\n",
		"limma":                 ",logFC,AveExpr,t,P.Value,adj.P.Val,B\nLNC1,2,5,9,1e-5,1e-4,-7\nLNC2,-1,5,-9,0.001,<0.01,3\nLNC3,1,5,1,0.3,0.5,-4\n",
		"sleuth":                "target_id,pval,qval,b,se_b,mean_obs\nLNC1,1e-5,1e-4,1.386,0.1,3\nLNC2,0.001,0.01,-0.693,0.1,3\nLNC3,0.3,0.5,1,1,3\nLNC4,NA,NA,NA,NA,NA\n",
		"a contrast's prefix":   "id,KO_vs_WT_log2FC,KO_vs_WT_padj,-log10(padj)\nLNC1,2,0.001,3\nLNC2,-1,0.01,2\nLNC3,1,0.5,0.3\n",
		"ratios":                "id,Fold Change,q-value\nLNC1,4,0.001\nLNC2,0.5,0.01\nLNC3,2,0.5\n",
		"signed fold changes":   "id,FC,FDR p-value\nLNC1,4,0.001\nLNC2,-2,0.01\nLNC3,2,0.5\n",
		"fold changes alone":    "id,logFC\nLNC1,2\nLNC2,-1\nLNC3,0.5\n",
	} {
		if lists, err := read(text, Options{}); err != nil || summary(lists) != "[LNC1 LNC2 LNC3] [2.0 -1.0 0.0] []" {
			t.Errorf("%s: %+v, %v", name, lists, err)
		}
	}
}

const (
	sleuthLRT    = "target_id,pval,qval,test_stat,rss,degrees_free\nLNC1,0.5,0.6,1,1,1\nLNC2,1e-4,0.001,9,1,1\n"
	twoContrasts = "id,logFC.a,logFC.b,FDR\nLNC1,2,-3,0.001\nLNC2,1,1,0.5\n"
)

func TestOptionsAndUnusualTables(t *testing.T) {
	for _, c := range []struct {
		text         string
		options      Options
		want, method string
	}{
		{deseq2, Options{}, "[LNC1 LNC2 LNC3] [2.0 -1.0 0.0] []", "(1 of 4) were left out. Rows with padj < 0.05 (2 of 3) were split into up and down by log2FoldChange"},
		{deseq2, Options{MaxP: 0.01}, "[LNC1 LNC2 LNC3] [2.0 0.0 0.0] []", "padj < 0.01"},
		{deseq2, Options{MinChange: 1.5}, "[LNC1 LNC2 LNC3] [2.0 0.0 0.0] []", "at least 1.5"},
		{deseq2, Options{PColumn: "pvalue", MaxP: 0.2}, "[LNC1 LNC2 LNC3 LNC4] [2.0 -1.0 0.5 3.0] []", "pvalue < 0.2"},
		{deseq2, Options{Ranked: true}, "[LNC1 LNC2 LNC3 LNC4] [8.0 -3.0 0.5 3.0] []", "All 4 rows were ranked"},
		{deseq2, Options{AsList: true}, "[LNC1 LNC2 LNC3 LNC4] [] []", ""},
		{deseq2, Options{Background: []string{"LNC9"}}, "[LNC1 LNC2] [2.0 -1.0] [LNC9]", "padj"},
		{sleuthLRT, Options{}, "[LNC2] [] [LNC1]", "no fold change"},
		{sleuthLRT, Options{Ranked: true}, "[LNC2 LNC1] [] []", "ranked by pval"},
		{twoContrasts, Options{ChangeColumn: "3"}, "[LNC1 LNC2] [-3.0 0.0] []", "by logFC.b"},
		{"id,logFC,FDR\nLNC1,2,0.001\nLNC2,Inf,0.01\nLNC3,1,0.08\n", Options{}, "[LNC1 LNC2] [2.0 1000.0] []", "only changed rows"},
		{"id,length,B\nLNC1,200,1\nLNC2,300,2\n", Options{}, "[LNC1 LNC2] [] []", ""},
		{"LNC1\nLNC2\n", Options{}, "[LNC1 LNC2] [] []", ""},
	} {
		lists, err := read(c.text, c.options)
		if err != nil || summary(lists) != c.want || !strings.Contains(lists.Method, c.method) || (c.method == "") != (lists.Method == "") {
			t.Errorf("%.30q with %+v: %+v, %v", c.text, c.options, lists, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{twoContrasts, Options{}, `columns 2 ("logFC.a") and 3 ("logFC.b") both hold fold changes; choose one with --change-column`},
		{deseq2, Options{PColumn: "qval"}, `no column "qval"`},
		{deseq2, Options{PColumn: "stat"}, `line 2: column 5 ("stat") has 4, which is no p-value`},
		{deseq2, Options{MaxP: 5}, "at most 1"},
		{strings.Replace(deseq2, "0.02", "low", 1), Options{}, `line 3: column 7: "low" is not a number`},
		{"id,FoldChange,FDR\nLNC1,-0.5,0.01\n", Options{}, "if it holds logarithms"},
		{"id,logFC,FDR\nLNC1,1,NA\n", Options{}, "every row lacks"},
		{sleuthLRT, Options{MinChange: 1}, "no column of fold changes"},
		{sleuthLRT, Options{MaxP: 1e-9}, "no row has qval < 1e-09"},
	} {
		if _, err := read(c.text, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q with %+v: %v", c.text, c.options, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{deseq2, sleuthLRT, twoContrasts} {
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, ranked bool) {
		lists, err := read(text, Options{Ranked: ranked})
		if err != nil {
			return
		}
		for _, change := range lists.Changes {
			if math.IsNaN(change) || math.IsInf(change, 0) || len(lists.Changes) != len(lists.IDs) {
				t.Fatalf("got %+v", lists)
			}
		}
	})
}
