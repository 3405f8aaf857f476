package naming_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rnago/internal/data/naming"
	"rnago/internal/evidence/registry"
	"rnago/internal/testkit/realdata"
)

func tables() naming.Tables {
	list := strings.Fields
	return naming.Tables{
		HGNC: []naming.HGNCGene{
			{ID: "HGNC:1", Symbol: "KIN1", Type: naming.ProteinGene, Ensembl: "ENSG00000000001", Entrez: "11", UniProt: list("P11111"), Earlier: list("OLDKIN"), Aliases: list("BOTH LONG2")},
			{ID: "HGNC:2", Symbol: "KIN2", Type: naming.ProteinGene, Aliases: list("OLDKIN")},
			{ID: "HGNC:3", Symbol: "LONG1", Type: naming.LncRNAGene, Ensembl: "ENSG00000000003", Entrez: "33", UniProt: list("P33333"), RNAcentral: list("URS00000000AA"), Earlier: list("C1orf1"), Aliases: list("BOTH SHARED NICK PSEUDO1 777")},
			{ID: "HGNC:4", Symbol: "LONG2", Type: naming.LncRNAGene, Aliases: list("SHARED")},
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
			{Accession: "MIMAT0000666", Name: "hsa-miR-666"},
		},
		Families: [][]string{list("MI0000007 MI0000009 MI0009999")},
	}
}

func catalog() *naming.Catalog {
	return naming.Build(tables()).WithSequences([]naming.Sequence{
		{RNAcentral: "URS00000000B2_9606", Of: "MIMAT0000071"}, {RNAcentral: "URS00000000B1", Of: "MIMAT0000071"},
		{RNAcentral: "URS00000000CC", Of: "MI0000007"}, {RNAcentral: "URS00000000DD", Of: "HGNC:1"},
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
	return names(c, m) + " by " + m.By.String()
}

func TestResolve(t *testing.T) {
	c := catalog()
	const arms = "hsa-miR-7-3p hsa-miR-7-5p"
	for want, queries := range map[string][]string{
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
		"another species":                                    {"mmu-miR-7-5p", "cel-let-1", "ebv-miR-BART1", "ENSMUSG00000000003", "URS00000000AA_10090"},
		"no longer in miRBase":                               {"hsa-miR-666", "MIMAT0000666"},
		"not an id":                                          {"", " ", "a\nb", "\xff", strings.Repeat("A", 300)},
		"not found":                                          {"P33333", "777", "URS00000000DD", "ENSG00000000004", "KIN3", "/", "=1+11"},
		"not found: hsa-miR-7-5p":                            {"has-miR-7-5p", "hsa-miR-7-5"},
		"not found: LONG1":                                   {"LNOG1", "LONG1/NONE", "NICKY"},
		"not found: hsa-let-1 hsa-let-1-5p":                  {"hsa-let"},
		"looks like a symbol that a spreadsheet made a date": {"2-Sep", "Mar-01", "02-Sep-24", "2024-09-02", "9/2/2024", "02. Sep"},
	} {
		for _, query := range queries {
			match, err := c.Resolve(query)
			if got := outcome(c, match, err); got != want {
				t.Errorf("%q: got %s, want %s", query, got, want)
			}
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

func TestRealNames(t *testing.T) {
	cases, err := os.ReadFile(realdata.Path(t, "cases/names.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := registry.Load(t.Context(), realdata.Path(t, "data/human/sources.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	c := new(naming.Catalog)
	if err := c.UnmarshalBinary(marshal(data.Names)); err != nil {
		t.Fatal(err)
	}
	// A word of the case's description, and what the message must then say.
	messages := map[string]string{
		"suggests": "did you mean hsa-", "species": "another species", "no longer": "no longer in miRBase",
		"lists both": "could mean hsa-", "protein": "protein-coding", "date": "made a date",
	}
	for _, line := range strings.Split(strings.TrimSpace(string(cases)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		match, err := c.Resolve(cells[0])
		told := err == nil
		for word, message := range messages {
			told = told || strings.Contains(cells[2], word) && strings.Contains(err.Error(), message)
		}
		if got := names(c, match); got != cells[1] || !told {
			t.Errorf("%s: got %q and %v", line, got, err)
		}
	}
	for n := range naming.Node(c.Len()) {
		for _, query := range []string{c.Name(n), c.Accession(n)} {
			if match, err := c.ResolvePartner(query); !slices.Equal(match.Nodes, []naming.Node{n}) {
				t.Errorf("%s does not lead back to %s: %s", query, c.Name(n), outcome(c, match, err))
			}
		}
	}
}

// FuzzResolve resolves any query in any catalog that decodes, or else in the sample catalog.
func FuzzResolve(f *testing.F) {
	sample := catalog()
	for _, query := range []string{"hsa-miR-8/9-5p", "has-miR-7-5p", "ENSG00000000003.1", "2-Sep", "MIR7"} {
		f.Add(marshal(sample), query)
	}
	f.Fuzz(func(t *testing.T, data []byte, query string) {
		c := new(naming.Catalog)
		if c.UnmarshalBinary(data) != nil {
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
