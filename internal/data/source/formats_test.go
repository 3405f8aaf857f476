package source_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"rnago/internal/data/provenance"
	"rnago/internal/data/source"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/interaction"
)

type drops = map[source.Reason]int

// A formatCase is a file as its head and its rows, and what it must give.
type formatCase struct {
	name, entry, head, rows, want string
	dropped                       drops
}

const (
	gafHead        = "!gaf-version: 2.2\n!go-version: http://purl.obolibrary.org/obo/go/releases/2025-05-05/extensions/go-plus.owl\n"
	miRTarBaseHead = "miRTarBase ID,miRNA,Species (miRNA),Target Gene,Target Gene (Entrez ID),Species (Target Gene),Support Type\n"
)

var formatCases = []formatCase{{
	"an alt_id counts once, and obsolete terms follow replaced_by", "gaf", gafHead,
	gaf("UniProtKB~P00001~PA~~GO:2~IDA~~protein") + strings.Replace(gaf("UniProtKB~P00001~PA~~GO:20~IDA~~protein"), "2020", "2018", 1) +
		gaf("UniProtKB~A0A000~PB~~GO:8~IMP~~protein") + gaf("UniProtKB~P00002~PB~~GO:9~IMP~~protein") + gaf("UniProtKB~P00002~PB~~GO:77~IMP~~protein"),
	"PA GO:2 IDA PMID:1 2018; PB GO:3 IMP PMID:1 2020", drops{source.Repeated: 1, source.ObsoleteTerm: 1, source.UnknownTerm: 1},
}, {
	"NOT negates wherever it stands, and only NOT", "gaf", gafHead,
	gaf("UniProtKB~P00001~PA~NOT|enables~GO:2~IDA~~protein") + gaf("UniProtKB~P00001~PA~contributes_to|not~GO:2~IDA~~protein") +
		gaf("UniProtKB~P00001~PA~annotated_with|acts_upstream_of_negative_effect~GO:3~IDA~~protein") +
		gaf("UniProtKB~P00002~PB~~GO:2~IEA~~protein") + gaf("UniProtKB~P00002~PB~~GO:1~ND~~protein") +
		strings.Replace(gaf("UniProtKB~Q00002~Pb~~GO:2~IDA~~protein"), "9606", "10090|taxon:9606", 1),
	"PA GO:3 IDA PMID:1 2020", drops{source.Negated: 2, source.Uncurated: 2, source.OtherSpecies: 1},
}, {
	"RNA rows stay RNAs, and only mature rows label a miRNA", "gaf", gafHead,
	gaf("RNAcentral~URS0000000011_9606~x~~GO:2~IDA~Homo sapiens (human) hsa-miR-1-5p~gene_product") +
		gaf("RNAcentral~URS0000000012_9606~x~~GO:2~IDA~Hsa-Mir-1_3p*~protein") +
		gaf("RNAcentral~URS0000000007_9606~x~~GO:2~IDA~~lnc_RNA") +
		gaf("RNAcentral~URS00000000A4_9606~x~~GO:3~IDA~Homo sapiens (human) long RNA A~gene_product") +
		gaf("RNAcentral~URS0000000005_9606~x~~GO:3~IDA~~miRNA") +
		gaf("RNAcentral~URS00000000A2_9606~x~~GO:3~IDA~Homo sapiens (human) microRNA hsa-mir-2 precursor~miRNA") +
		gaf("RNAcentral~URS00000000A1_9606~PA~~GO:3~IDA~Homo sapiens (human) antisense to (PA)~lnc_RNA") +
		gaf("UniProtKB~P00004~LA~~GO:2~IDA~~protein") + gaf("ComplexPortal~CPX-1~PA~~GO:2~IDA~~protein_complex"),
	"ENSG00000000007 GO:2 IDA PMID:1 2020; LA GO:3 IDA PMID:1 2020; hsa-miR-1-3p GO:2 IDA PMID:1 2020; hsa-miR-1-5p GO:2 IDA PMID:1 2020",
	drops{source.MiRNAGene: 2, source.WrongKind: 2, source.OtherGeneType: 1},
}, {
	"gene2go", "gene2go", "#tax_id~GeneID~GO_ID~Evidence~Qualifier~PubMed\n",
	"9606~11~GO:2~IDA~enables~1|2\n9606~14~GO:3~IMP~-~-\n9606~12~GO:2~IDA~NOT enables~-\n9606~15~GO:2~IDA~-~-\n9606~16~GO:2~IDA~-~-\n10090~11~GO:3~IDA~-~-\n",
	"PA GO:2 IDA PMID:1|PMID:2; LA GO:3 IMP", drops{source.Negated: 1, source.MiRNAGene: 2, source.OtherSpecies: 1},
}, {
	"versions join; PAR copies and repeats do not count", "gct", "#1.2\n6~3\nName~Description~a~b~c\n",
	"ENSG00000000001.4~PA~1~2~3\nENSG00000000001.4_PAR_Y~PA~0~0~0\nENSG00000000004.1~LA~2~2~2\nENSG00000000004.1~LA~2~2~2\nENSG00000000004.2~LA~4~6~8\nENSG00000000005.1~MIR1~1~1~2\n",
	"PA [1 2 3]; LA [3 4 5]", drops{source.PARCopy: 1, source.Repeated: 1},
}, {
	"precursors are averaged", "mirmine", "Mature miRNA ID,Precursor miRNA ID,a,b,c\n",
	"hsa-miR-2,hsa-mir-2-1,1,1,0\nhsa-miR-2,hsa-mir-2-2,1,1,0\nhsa-miR-2,hsa-mir-2-3,4,7,0\n", "hsa-miR-2 [2 3 0]", drops{},
}, {
	"blank is zero in Expression Atlas", "atlas", "# Expression Atlas\nGene ID~Gene Name~a~b~c\n",
	"ENSG00000000001~PA~~2~\nENSG00000000002~PB~1\n", "PA [0 2 0]; PB [1 0 0]", drops{},
}, {
	"a matrix with row numbers, gene lengths and gaps", "matrix", "Counts;;\n;gene;biotype;Length;a;b;c\n",
	"11;PB;coding;900;1,5;NA;2,5\n12;LA;lncRNA;500;1;Inf;2\n13;PA;coding;700;;;2\n14;URS00000000FF;piRNA;30;1;2;3\n",
	"PB [1.5 2 2.5]", drops{expression.BadValues: 2, expression.OtherSequence: 1},
}, {
	"a matrix whose ids are not first", "matrix", "a,b,gene,c\n", "11,12,LA,3\n", "LA [11 12 3]", drops{},
}, {
	"miRDeep2's totals and copies are no samples", "matrix", "#miRNA~read_count~precursor~total~a~b~c~a(norm)~b(norm)~c(norm)\n",
	"hsa-miR-2~6~hsa-mir-2~6~1~2~3~0.1~0.2~0.3\n", "hsa-miR-2 [1 2 3]", drops{},
}, {
	"statistics beside the samples", "matrix", "gene,logFC,AveExpr,t,adj.P.Val,B,a,b1,c\n", "LA,9,9,9,0.1,9,1,2,3\n", "LA [1 2 3]", drops{},
}, {
	"samples that are named like statistics", "matrix", "gene,B,T,FC,Pvalb\n", "LA,1,2,3,4\n", "LA [1 2 3 4]", drops{},
}, {
	"co-expression pairs", "pairs, from: x, to: y, weight: r", "x,y,r\n",
	"LA,PA,0.5\nPA,LA,0.75\nLA,PB,-0.9\n", "PA with LA 0.75", drops{source.Repeated: 1, interaction.BadWeight: 1},
}, {
	"only finite, positive weights make edges", "table, from: a, to: b, weight: w, evidence: Strong", "a~b~w~Organism\n",
	"PA~PB~2~human\nPB~OLDA~1~\nPA~LA~8~9606\nPA~PA~1~\nPA~PC~0~\nPB~PC~NaN~\nPB~LA~-1~\nPC~LA~Inf~\nPC~LA~1e60~\nPb~Pc~1~Mus musculus\n2-Sep~PA~1~\nhsa-mir-1~PA~1~\nhsa-mir-2~PA~4~\n~PA~1~\n",
	"PA PB 0.25 strong; PA LA 1 strong; PA hsa-miR-2 0.5 strong",
	drops{source.Repeated: 1, interaction.SelfPair: 1, interaction.ZeroWeight: 1, interaction.BadWeight: 4, source.OtherSpecies: 1, source.DateName: 1, source.MiRNAGene: 1, source.MissingName: 1},
}, {
	"STRING with a threshold", "string, info: info, aliases: aliases, min_score: 400", "protein1 protein2 combined_score\n",
	"9606.ENSP1 9606.ENSP2 900\n9606.ENSP2 9606.ENSP1 900\n9606.ENSP1 9606.ENSP3 400\n9606.ENSP2 9606.ENSP3 399\n9606.ENSP1 9606.ENSP4 900\n10090.ENSMUSP1 10090.ENSMUSP2 900\n",
	"PA PB 0.9; PA PC 0.4", drops{source.Repeated: 1, interaction.BelowScore: 1, source.UnknownName: 1, source.OtherSpecies: 1},
}, {
	// 1 - (0.5/0.959)² × 0.959 = 0.739. A channel's 1 is one thousandth.
	"STRING without text mining", "string, text_mining: false", "protein1 protein2 coexpression experimental textmining combined_score\n",
	"PA PB 500 500 900 972\nPA PC 1 0 900 900\n", "PA PB 0.739", drops{interaction.TextMined: 1},
}, {
	"miRTarBase", "mirtarbase", miRTarBaseHead,
	"1,hsa-miR-2,Homo sapiens,1-Mar,11.0,Homo sapiens,Functional MTI (WeaK)\n2,hsa-miR-2,Homo sapiens,PB,,Homo sapiens,Functional MTI\n" +
		"2,hsa-miR-2,Homo sapiens,PB,12,Homo sapiens,Functional MTI (Weak)\n3,hsa-miR-2,Homo sapiens,PC,13,Homo sapiens,Non-Functional MTI\n" +
		"4,hsa-miR-2,Homo sapiens,Pc,999,Mus musculus,Functional MTI\n",
	"PA hsa-miR-2 1; PB hsa-miR-2 1 strong", drops{source.Repeated: 1, interaction.NonFunctional: 1, source.OtherSpecies: 1},
}, {
	"NPInter", "npinter", "ncName~ncID~ncType~tarName~tarID~experiment~organism~level~datasource\n",
	"LA~NONHSAG1~lncRNA~p1~P00001~pull-down~Homo sapiens~RNA-Protein~Literature Mining\nhsa-mir-1-3p~MI0000001~miRNA~PB~-~PAR-CLIP~Homo sapiens~RNA-RNA~Literature mining\n" +
		"La~-~lncRNA~Pb~-~RIP~Mus musculus~RNA-Protein~-\nLA~-~lncRNA~PB~-~ChIRP~Homo sapiens~RNA-DNA~-\nLA~-~lncRNA~hsa-miR-2~-~-~Homo sapiens~RNA-RNA~miRanda\nLA~-~circRNA~PC~-~RIP~Homo sapiens~RNA-Protein~-\n",
	"PA LA 1 strong; PB hsa-miR-1-3p 1", drops{source.OtherSpecies: 1, interaction.NoBinding: 2, source.OtherGeneType: 1},
}, {
	"ENCORI's miRNA targets", "encori", "#please cite\nmiRNAid~miRNAname~geneID~geneName~geneType\n",
	"MIMAT0000011~hsa-miR-1-5p~ENSG00000000099~LA~lncRNA\nMIMAT0000011~hsa-miR-1-5p~ENSG00000000004~LA~lncRNA\n", "LA hsa-miR-1-5p 1", drops{source.Repeated: 1},
}, {
	"ENCORI's protein targets", "encori", "RBP~geneID~geneName\n", "PA~ENSG00000000004~LA\n", "PA LA 1", drops{},
}}

func TestFormatsInEitherRowOrder(t *testing.T) {
	for _, c := range formatCases {
		t.Run(c.name, func(t *testing.T) {
			rows := slices.Collect(strings.Lines(c.rows))
			for range 2 {
				d, err := loadOne(t, c.entry, tsv(c.head+strings.Join(rows, "")))
				if err != nil {
					t.Fatal(err)
				}
				report := d.Reports[slices.IndexFunc(d.Reports, func(r provenance.Report) bool { return r.File == "data" })]
				if got := describe(d); got != c.want || !maps.Equal(report.Dropped, c.dropped) || report.Read != len(rows) {
					t.Errorf("got %s\nwant %s\nread %d and dropped %v, want %v", got, c.want, report.Read, report.Dropped, c.dropped)
				}
				slices.Reverse(rows)
			}
		})
	}
}

func TestLostTermsNameBothReleases(t *testing.T) {
	d, err := loadOne(t, "gaf", gafHead+formatCases[0].rows)
	if err != nil {
		t.Fatal(err)
	}
	var summary strings.Builder
	if err := provenance.WriteSummary(&summary, d.Reports); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"ontology release 2024-01-01", "uses release 2025-05-05", string(source.UnknownTerm)} {
		if !strings.Contains(summary.String(), want) {
			t.Errorf("the summary lacks %q:\n%s", want, &summary)
		}
	}
}

func TestRNAcentralIDsReachMatureMiRNAs(t *testing.T) {
	d, err := loadOne(t, "gaf", gafHead+formatCases[2].rows)
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{"URS0000000011": "hsa-miR-1-5p", "URS0000000012": "hsa-miR-1-3p"} { // by description; by mapping
		if match, err := d.Names.Resolve(id); err != nil || d.Names.Name(match.Nodes[0]) != want || d.Names.RNAcentral(match.Nodes[0]) != id {
			t.Errorf("%s: got %v, %v", id, match, err)
		}
	}
}

// FuzzFormats reads any bytes in any format.
func FuzzFormats(f *testing.F) {
	var entries []string
	add := func(entry, text string) {
		f.Add(uint8(len(entries)), []byte(tsv(text)))
		entries = append(entries, entry)
	}
	for _, c := range formatCases {
		add(c.entry, c.head+c.rows)
	}
	nameTables := map[string]string{
		"hgnc": baseFiles["hgnc"], "gtf": baseFiles["gtf"], "mirbase-gff": baseFiles["gff"], "rnacentral": baseFiles["rnacentral"],
		"ensembl": "ensgene~symbol~biotype\nENSG01~A~lncRNA\n", "mirbase-aliases": "MIMAT1~hsa-miR-1;\n", "mirbase-families": "AC x\nMI MI1 hsa-mir-1\n",
	}
	for _, format := range slices.Sorted(maps.Keys(nameTables)) {
		add(format, nameTables[format])
	}
	f.Fuzz(func(t *testing.T, choice uint8, data []byte) {
		if d, err := loadOne(t, entries[int(choice)%len(entries)], string(data)); err == nil {
			checkSound(t, d)
		} else if !strings.HasPrefix(err.Error(), "data: ") {
			t.Fatalf("the error does not name the file: %v", err)
		}
	})
}
