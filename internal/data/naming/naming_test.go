package naming_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/naming"
)

func tables() naming.Tables {
	list := strings.Fields
	return naming.Tables{
		HGNC: []naming.HGNCGene{
			{ID: "HGNC:1", Symbol: "KIN1", Type: naming.ProteinGene, Ensembl: "ENSG00000000001", Entrez: "11", UniProt: list("P11111"), Earlier: list("OLDKIN"), Aliases: list("BOTH LONG2")},
			{ID: "HGNC:2", Symbol: "KIN2", Type: naming.ProteinGene, Aliases: list("OLDKIN LINC00002"), Earlier: list("MIR")},
			{ID: "HGNC:3", Symbol: "LONG1", Type: naming.LncRNAGene, Ensembl: "ENSG00000000003", Entrez: "33", UniProt: list("P33333"), RNAcentral: list("URS00000000AA"), RefSeq: list("NR_000003"), Earlier: list("C1orf1"), Aliases: list("BOTH SHARED NICK PSEUDO1 777")},
			{ID: "HGNC:4", Symbol: "LONG2", Type: naming.LncRNAGene, Aliases: list("SHARED AC9.1")},
			{ID: "HGNC:5", Symbol: "PSEUDO1", Ensembl: "ENSG00000000005"},
			{ID: "HGNC:6", Symbol: "MIR7", Type: naming.MiRNAGene, Precursor: "MI0000007", Entrez: "77", Earlier: list("MIRN7"), Aliases: list("hsa-mir-7 miR-7")},
			{ID: "HGNC:7", Symbol: "MIR7HG", Type: naming.LncRNAGene},
		},
		Ensembl: []naming.EnsemblGene{
			{ID: "ENSG00000000003", Symbol: "AC1.1", Type: naming.LncRNAGene},
			{ID: "ENSG00000000030", Symbol: "LONG1", Type: naming.LncRNAGene},
			{ID: "ENSG00000000040", Type: naming.LncRNAGene},
			{ID: "ENSG00000000050", Symbol: "KIN1", Type: naming.LncRNAGene},
		},
		MiRNAs: []naming.MiRBaseEntry{
			{Accession: "MI0000007", Name: "hsa-mir-7"}, {Accession: "MI0000008", Name: "hsa-mir-8"},
			{Accession: "MI0000009", Name: "hsa-mir-9"}, {Accession: "MI0000001", Name: "hsa-let-1"},
			{Accession: "MIMAT0000071", Name: "hsa-miR-7-5p", Precursor: "MI0000007"},
			{Accession: "MIMAT0000072", Name: "hsa-miR-7-3p", Precursor: "MI0000007"},
			{Accession: "MIMAT0000081", Name: "hsa-miR-8", Precursor: "MI0000008"},
			{Accession: "MIMAT0000091", Name: "hsa-miR-9-5p", Precursor: "MI0000009"},
			{Accession: "MIMAT0000011", Name: "hsa-let-1-5p", Precursor: "MI0000001"},
		},
		EarlierMiRNAs: []naming.MiRBaseEntry{
			{Accession: "MIMAT0000071", Name: "hsa-miR-7"}, {Accession: "MIMAT0000072", Name: "hsa-miR-7*"},
			{Accession: "MIMAT0000081", Name: "hsa-miR-50"}, {Accession: "MIMAT0000091", Name: "hsa-miR-50"},
			{Accession: "MIMAT0000901", Name: "mmu-miR-7"}, {Accession: "MIMAT0000666", Name: "hsa-miR-666"},
		},
		Matures: []naming.Mature{
			{"MIMAT0000071", "hsa-miR-7-5p", "UGGAAGACUAGUGAUUUUGUUG"}, {"MIMAT0000072", "hsa-miR-7-3p", "CAACAAAUCACAGUCUGCCAUA"},
			{"MIMAT0000081", "hsa-miR-8", "UAAUACUGUCAGGUAAAGAUGU"}, {"MIMAT0000091", "hsa-miR-9-5p", "UAAUACUGUCAGGUAAAGACCC"},
			{"MIMAT0000901", "mmu-miR-7a-5p", "UGGAAGACUAGUGAUUUUGUUG"}, {"MIMAT0000902", "rno-miR-7-3p", "CAACAAAUCCCAGUCUACCUAA"},
			{"MIMAT0000903", "mmu-miR-7-3p", "ACAACAAAUCACAGUCUGCCAU"}, {"MIMAT0000904", "mmu-miR-700", "UGGAAGACCCCCCCCCCCCCCC"},
		},
		Orthologs: []naming.Ortholog{
			{"ENSG00000000003", "Long1", list("ENSMUSG00000000033 RGD:3")}, {"HGNC:3", "Gm1000", nil}, {"HGNC:4", "Kin1", list("ENSMUSG00000000011")},
		},
		References: []naming.Reference{
			{"ENST00000000003", "ENSG00000000003.2", naming.ByTranscript}, {"ENST00000000001", "ENSG00000000001", naming.ByTranscript},
			{"RP11-1A1.4", "ENSG00000000003", naming.ByEarlierName}, {"AC9.1", "ENSG00000000003", naming.ByEarlierName},
			{"AC9.2", "ENSG00000000003", naming.ByEarlierName}, {"AC9.2", "ENSG00000000040", naming.ByEarlierName},
			{"LONG2", "ENSG00000000003", naming.ByEarlierName}, {"LONG1_1", "ENSG00000000005", naming.ByEarlierName},
			{"Hsa-Mir-7-P1_5p", "MIMAT0000071", naming.ByMirGeneDB}, {"Hsa-Mir-7-P1", "hsa-mir-7", naming.ByMirGeneDB},
		},
		Families: [][]string{list("MI0000007 MI0000009 MI0009999")},
	}
}

func catalog() *naming.Catalog {
	return naming.Build(tables()).With([]naming.Reference{
		{"URS00000000B2_9606", "MIMAT0000071", naming.ByRNAcentral}, {"URS00000000B1", "MIMAT0000071", naming.ByRNAcentral},
		{"URS00000000CC", "MI0000007", naming.ByRNAcentral}, {"URS00000000DD", "HGNC:1", naming.ByRNAcentral},
	})
}

func names(c *naming.Catalog, m naming.Match) string {
	var all []string
	for _, n := range m.Nodes {
		all = append(all, c.Name(n))
	}
	return strings.Join(all, " ")
}

// outcome writes a match as "names by rule" and a failure as "reason: candidates".
func outcome(c *naming.Catalog, m naming.Match, err error) string {
	if failure, failed := errors.AsType[*naming.Error](err); failed {
		return strings.TrimSuffix(failure.Reason.String()+": "+strings.Join(failure.Candidates, " "), ": ")
	}
	return strings.TrimSpace(names(c, m) + " by " + m.By.String() + " " + string(m.From))
}

func TestResolve(t *testing.T) {
	c := catalog()
	const arms = "hsa-miR-7-3p hsa-miR-7-5p"
	expect(t, c, map[string][]string{
		"hsa-miR-7-5p by name":          {"hsa-miR-7-5p", " \"hsa-miR-7-5p\",\u00a0", "hsa-miR-7\u200b-5p"},
		"hsa-miR-7-5p by spelling":      {"HSA-MIR-7-5P", "miR-7-5p", "hsa‑miR–7−5p", "hsa.miR.7.5p", "hsa_mir_7_5p", "miR7-5p", "microRNA-7-5p", "ｍｉＲ-7-5p"},
		"hsa-let-1-5p by spelling":      {"let1-5p"},
		"hsa-miR-7-5p by accession":     {"MIMAT0000071", "mimat0000071_1"},
		"hsa-miR-7-5p by RNAcentral id": {"URS00000000B1_9606", "RNAcentral:URS00000000B2"},
		"hsa-miR-7-5p by earlier name":  {"hsa-miR-7", "miR-7"},
		"hsa-miR-7-3p by earlier name":  {"hsa-miR-7*"},
		"hsa-miR-8 by spelling":         {"HSA-MIR-8"},
		"hsa-miR-8 by precursor":        {"hsa-mir-8"},
		arms + " by precursor":          {"hsa-mir-7", "HSA-MIR-7", "mir-7", "MI0000007", "URS00000000CC"},
		arms + " by miRNA gene":         {"MIR7", "HGNC:6", "77", "MIRN7"},
		"MIR7HG by name":                {"MIR7HG"},
		"LONG1 by name":                 {"LONG1", "LONG1|33"},
		"LONG1 by spelling":             {"long1"},
		"LONG1 by Ensembl id":           {"ENSG00000000003", "ENSG00000000003.12", "ENSG00000000003.12_PAR_Y", "ENSG00000000030"},
		"LONG1 by HGNC id":              {"hgnc:3"},
		"LONG1 by Entrez id":            {"33", "33.0", "GeneID:33"},
		"LONG1 by earlier name":         {"C1ORF1", "AC1.1"},
		"LONG1 by alias":                {"NICK"},
		"LONG2 by name":                 {"LONG2"},
		"ENSG00000000040 by Ensembl id": {"ENSG00000000040"},
		"ENSG00000000050 by Ensembl id": {"ENSG00000000050"},

		"ambiguous: LONG1 LONG2":                             {"SHARED", "LONG1, LONG2"},
		"ambiguous: KIN1 LONG1":                              {"BOTH"},
		"ambiguous: hsa-miR-8 hsa-miR-9-5p":                  {"hsa-miR-50", "hsa-miR-8/9-5p"},
		"a protein-coding gene":                              {"KIN1", "OLDKIN", "P11111", "11", "KIN1|11"},
		"a gene of another type":                             {"PSEUDO1", "ENSG00000000005"},
		"another species":                                    {"mmu-miR-8", "mmu-miR-7-3p", "mmu-miR-700", "ENSMUSG00000000011", "Gm2000", "kshv-miR-K1", "cel-let-1", "ebv-miR-BART1", "ENSMUSG00000000003", "URS00000000AA_10090"},
		"no longer in miRBase":                               {"hsa-miR-666", "MIMAT0000666"},
		"not an id":                                          {"", " ", "a\nb", "\xff", strings.Repeat("A", 300)},
		"not found":                                          {"P33333", "777", "URS00000000DD", "ENSG00000000004", "KIN3", "/", "=1+11"},
		"not found: hsa-miR-7-5p":                            {"has-miR-7-5p", "hsa-miR-7-5"},
		"not found: LONG1":                                   {"LNOG1", "LONG1/NONE", "NICKY"},
		"not found: hsa-let-1 hsa-let-1-5p":                  {"hsa-let"},
		"looks like a symbol that a spreadsheet made a date": {"2-Sep", "Mar-01", "02-Sep-24", "2024-09-02", "9/2/2024", "02. Sep"},
	})
}

func expect(t *testing.T, c *naming.Catalog, cases map[string][]string) {
	t.Helper()
	stored, err := naming.Decode(marshal(c))
	if err != nil {
		t.Fatal(err)
	}
	for want, queries := range cases {
		for _, query := range queries {
			match, err := stored.Resolve(query)
			if got := outcome(stored, match, err); got != want {
				t.Errorf("%q: got %s, want %s", query, got, want)
			}
		}
	}
}

func TestNamesAsPlatformsWriteThem(t *testing.T) {
	expect(t, catalog(), map[string][]string{
		"hsa-miR-7-5p by spelling":               {"hsa-miR-7-5p_st", "hsa-miR-7-5p|0.014", "hsa-miR-7-5p.1", "hsa-miR-7-5p-477975_mir", "hsa-miR-7-5p_L-1R+2", "Hsa-Mir-7_5p*"},
		"hsa-miR-7-5p by name":                   {"hsa-mir-7_hsa-miR-7-5p"},
		"hsa-miR-7-5p by earlier name":           {"hsa-miR-7_st", "v11_hsa-miR-7_st", "hsa-miR-7-000268", "miR7"},
		"hsa-miR-7-3p by earlier name":           {"hsa-miR-7-star_st", "hsa-miR-7#-001338"},
		"hsa-miR-7-5p by accession":              {"hsa-miR-7-5p MIMAT0000071", "hsa-mir-7|MIMAT0000071"},
		"hsa-miR-7-5p by MirGeneDB name":         {"Hsa-Mir-7-P1_5p", "Hsa-Mir-7-P1-v2_5p*"},
		"hsa-miR-7-3p hsa-miR-7-5p by precursor": {"hp_hsa-mir-7_x_st", "Hsa-Mir-7-P1", "Hsa-Mir-7-P1_pre"},
		"LONG1 by transcript":                    {"ENST00000000003.4", "LONG1-201", "LONG1:12", "RP11-1A1.4-001"},
		"LONG1 by RefSeq id":                     {"NR_000003.2"},
		"LONG1 by Entrez id":                     {"LOC33"},
		"LONG1 by clone name":                    {"RP11-1A1.4", "RP11.1A1.4"},
		"LONG1 by spelling":                      {"LONG1.1", "LONG1_1", "MSTRG.12|LONG1"},
		"LONG1 by name":                          {"ENSG00000000099_LONG1"},
		"LONG1 by Ensembl id":                    {"ENSG00000000003_LONG1", "LONG1 (ENSG00000000003.1)", "ENST00000000099.1|ENSG00000000003.8|-|-|LONG1-201|LONG1|11|lncRNA|"},
		"ambiguous: LONG1 LONG2":                 {"AC9.1", "ENSG00000000003_LONG2"},
		"ambiguous: ENSG00000000040 LONG1":       {"AC9.2"},
		"a protein-coding gene":                  {"ENST00000000001", "KIN1-201"},
		"no longer in miRBase":                   {"hsa-miR-666_st"},
		"not found":                              {"novel_mir_12", "RP11-1A1.9", "NICK-201", "miR-200", "hsa-miR-9-3p"},
	})
	if _, err := catalog().Resolve("KIN2"); !strings.Contains(err.Error(), "HGNC now calls KIN2 protein-coding") {
		t.Errorf("a former lncRNA: %v", err)
	}
}

func TestSequencesAndRodents(t *testing.T) {
	expect(t, catalog(), map[string][]string{
		"hsa-miR-7-5p by sequence":                 {"UGGAAGACUAGUGAUUUUGUUG", "tggaagactagtgattttgttg", "LONG1|UGGAAGACUAGUGAUUUUGUUG"},
		"hsa-miR-7-5p by isomiR":                   {"UGGAAGACUAGUGAUUUUG", "UGGAAGACUAGUGAUUUUGUUGAA", "UGGAAGACUAGUGAUUUUGUAA"},
		"hsa-miR-7-5p by isomiR with another seed": {"GGAAGACUAGUGAUUUUGUUG", "CUGGAAGACUAGUGAUUUUGUU"},
		"ambiguous: hsa-miR-8 hsa-miR-9-5p":        {"UAAUACUGUCAGGUAAAGA"},
		"not found":                                {"UGGAAGACUAGCGAUUUUGUUG", "Bvht"},
		"hsa-miR-7-5p by same sequence mouse":      {"mmu-miR-7a-5p", "mmu-miR-7", "mmu-mir-7a-1", "Mir7a", "MIMAT0000901", "mmu-miR-7_st"},
		"hsa-miR-7-3p by same seed and name rat":   {"rno-miR-7-3p", "MIMAT0000902"},
		"LONG1 by ortholog mouse":                  {"Long1", "Gm1000", "ENSMUSG00000000033.2", "Long1-201", "ENSMUSG00000000099_Long1"},
		"LONG1 by ortholog rat":                    {"RGD:3"},
		"LONG2 by same symbol mouse":               {"Long2"},
	})
}

// The accessions are miRBase's own, so the carried table applies.
func TestEitherReleaseKnowsTheOthersNames(t *testing.T) {
	build := func(mature429, mature1 string, more ...naming.MiRBaseEntry) *naming.Catalog {
		return naming.Build(naming.Tables{MiRNAs: append([]naming.MiRBaseEntry{
			{"MI0001641", "hsa-mir-429", ""}, {"MIMAT0001536", mature429, "MI0001641"},
			{"MI0000437", "hsa-mir-1-2", ""}, {"MIMAT0000416", mature1, "MI0000437"},
			{"MI0000342", "hsa-mir-200b", ""}, {"MIMAT0000318", "hsa-miR-200b-3p", "MI0000342"},
			{"MI0000650", "hsa-mir-200c", ""}, {"MIMAT0000617", "hsa-miR-200c-3p", "MI0000650"},
		}, more...)})
	}
	release22 := build("hsa-miR-429", "hsa-miR-1-3p")
	expect(t, release22, map[string][]string{
		"hsa-miR-429 by later name":                  {"hsa-miR-429-3p", "miR-429-3p"},
		"hsa-miR-1-3p by later name":                 {"hsa-miR-1-2-3p", "hsa-miR-1-1-3p"},
		"hsa-miR-1-3p by earlier name":               {"hsa-miR-1"},
		"hsa-miR-1973 by name":                       {"hsa-miR-1973"},
		"ambiguous: hsa-miR-200b-3p hsa-miR-200c-3p": {"miR-200", "hsa-miR-200-3p"},
		"not found":            {"hsa-miR-429-5p", "hsa-miR-1-2-5p", "hsa-miR-1973-3p"},
		"no longer in miRBase": {"hsa-miR-720"},
	})
	if _, err := release22.Resolve("hsa-miR-429-5p"); !strings.Contains(err.Error(), "lacks the 5p arm") {
		t.Errorf("a new arm: %v", err)
	}
	release23 := build("hsa-miR-429-3p", "hsa-miR-1-2-3p", naming.MiRBaseEntry{"MIMAT0060796", "hsa-miR-429-5p", "MI0001641"})
	expect(t, release23, map[string][]string{
		"hsa-miR-429-3p by earlier name": {"hsa-miR-429", "hsa-miR-429_st"},
		"hsa-miR-1-2-3p by earlier name": {"hsa-miR-1-3p"},
		"hsa-miR-429-5p by name":         {"hsa-miR-429-5p"},
	})
	a, _ := release23.Resolve("hsa-miR-429")
	b, _ := release23.Resolve("hsa-miR-200c-3p")
	if seed := release23.Seed(a.Nodes[0]); release23.Family(a.Nodes[0]) != release23.Family(b.Nodes[0]) || seed != "AAUACUG" || len(release23.WithSeed(seed)) != 3 {
		t.Errorf("miR-429 has the seed %q, or is not in miR-200's family", seed)
	}
}

// Enough genes to fill many blocks, so that look-ups and suggestions cross their borders.
func TestEveryNameOfALargeCatalog(t *testing.T) {
	var rows naming.Tables
	for i := range 3000 {
		rows.HGNC = append(rows.HGNC, naming.HGNCGene{ID: fmt.Sprint("HGNC:", i), Symbol: fmt.Sprintf("G%dXY", 7*i), Type: naming.LncRNAGene})
	}
	c, err := naming.Decode(marshal(naming.Build(rows)))
	if err != nil {
		t.Fatal(err)
	}
	for n := range naming.Node(c.Len()) {
		match, _ := c.Resolve(c.Accession(n))
		_, err := c.Resolve(strings.Replace(c.Name(n), "X", "Q", 1))
		if !slices.Equal(match.Nodes, []naming.Node{n}) || !strings.Contains(err.Error(), "did you mean "+c.Name(n)) {
			t.Fatalf("%s: got %v and %v", c.Name(n), match, err)
		}
	}
}

func TestProteinsResolveForPartnersAndRecords(t *testing.T) {
	c := catalog()
	for _, test := range []struct {
		resolve     func(string) (naming.Match, error)
		query, want string
	}{
		{c.ResolvePartner, "UniProtKB:P11111-2", "KIN1 by UniProt id"},
		{c.ResolvePartner, "KIN3", "not found: KIN2 KIN1"},
		{c.ResolvePartner, "OLDKIN", "ambiguous: KIN1 KIN2"},
		{c.ResolveRecord, "OLDKIN", "KIN1 by earlier name"},
		{c.ResolveRecord, "KIN3", "not found"},
		{c.ResolveRecord, "AC9.1", "ambiguous: LONG1 LONG2"},
		{c.ResolveRecord, "mmu-miR-7a-5p", "another species"},
		{c.ResolveRecord, "ENSMUSG00000000033", "another species"},
	} {
		match, err := test.resolve(test.query)
		if got := outcome(c, match, err); got != test.want {
			t.Errorf("%q: got %s, want %s", test.query, got, test.want)
		}
	}
}

func TestFamiliesAndIDs(t *testing.T) {
	c := catalog()
	node := func(name string) naming.Node {
		match, err := c.Resolve(name)
		if err != nil {
			t.Fatal(err)
		}
		return match.Nodes[0]
	}
	first := c.Family(node("hsa-miR-7-5p"))
	for name, related := range map[string]bool{"hsa-miR-7-3p": true, "hsa-miR-9-5p": true, "hsa-miR-8": false, "MIR7HG": false} {
		if (c.Family(node(name)) == first) != related {
			t.Errorf("%s: related should be %v", name, related)
		}
	}
	if got := c.HGNC(node("hsa-miR-7-3p")); got != "HGNC:6" {
		t.Errorf("miR-7's gene is %q", got)
	}
	for name, want := range map[string]string{"hsa-miR-7-5p": "MIMAT0000071 URS00000000B1", "LONG1": "ENSG00000000003 URS00000000AA", "LONG2": "HGNC:4 "} {
		if got := c.Accession(node(name)) + " " + c.RNAcentral(node(name)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func marshal(c *naming.Catalog) []byte {
	data, _ := c.MarshalBinary()
	return data
}

func TestRowOrderDoesNotChangeTheCatalog(t *testing.T) {
	want := marshal(naming.Build(tables()))
	rapid.Check(t, func(t *rapid.T) {
		rows := tables()
		rows.HGNC, rows.Ensembl = rapid.Permutation(rows.HGNC).Draw(t, "hgnc"), rapid.Permutation(rows.Ensembl).Draw(t, "ensembl")
		rows.MiRNAs, rows.EarlierMiRNAs = rapid.Permutation(rows.MiRNAs).Draw(t, "mirnas"), rapid.Permutation(rows.EarlierMiRNAs).Draw(t, "earlier")
		if !bytes.Equal(marshal(naming.Build(rows)), want) {
			t.Fatal("the catalog differs")
		}
	})
}

// FuzzResolve resolves any query in any catalog that decodes, or else in the sample catalog.
func FuzzResolve(f *testing.F) {
	sample := catalog()
	for _, query := range []string{"hsa-miR-8/9-5p", "has-miR-7-5p", "ENSG00000000003.1", "2-Sep", "MIR7", "mmu-mir-7a-1", "hsa-miR-7-star_st", "UGGAAGACUAGUGAUUUUG", "ENSG00000000003_LONG1"} {
		f.Add(marshal(sample), query)
	}
	f.Fuzz(func(t *testing.T, data []byte, query string) {
		c, err := naming.Decode(data)
		if err != nil {
			c = sample
		}
		match, err := c.Resolve(query)
		if _, failed := errors.AsType[*naming.Error](err); failed == (len(match.Nodes) > 0) {
			t.Fatalf("nodes %v with error %v", match.Nodes, err)
		}
		for _, n := range match.Nodes {
			if c.Kind(n) == naming.Protein || c.Family(n) >= c.Len() {
				t.Fatalf("%s is a protein, or its family is out of range", c.Name(n))
			}
		}
	})
}
