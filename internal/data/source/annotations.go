package source

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/table"
	"rnago/ontology"
)

// A record is a row of an annotation file.
type record struct {
	taxon, evidence, qualifiers, term string
}

// curatedTerm returns the term of a record that is about a human gene product, curated and not negated.
func (f *File) curatedTerm(s record) (ontology.Term, Reason) {
	switch {
	case IsForeign(s.taxon):
		return 0, OtherSpecies
	case strings.EqualFold(s.evidence, "IEA") || strings.EqualFold(s.evidence, "ND") || s.evidence == "":
		return 0, Uncurated
	case isNegated(s.qualifiers):
		return 0, Negated
	}
	term, err := f.ontology.Lookup(s.term)
	switch {
	case errors.Is(err, ontology.ErrObsolete):
		return 0, ObsoleteTerm
	case err != nil:
		return 0, UnknownTerm
	}
	return term, Used
}

func isNegated(qualifiers string) bool {
	for word := range strings.FieldsFuncSeq(qualifiers, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if strings.EqualFold(word, "NOT") {
			return true
		}
	}
	return false
}

// annotate records an annotation. A precursor passes no label to its arm, even if it has only one.
func (f *File) annotate(subject Resolution, term ontology.Term, evidence, reference string, date time.Time) Reason {
	if subject.Why == Used && subject.By == naming.ByPrecursor {
		return MiRNAGene
	}
	if subject.Why == Used {
		f.Record(f.Names.Accession(subject.Node), f.ontology.ID(term))
		code := labels.Evidence(strings.Clone(strings.ToUpper(evidence)))
		f.annotations = append(Roomy(f.annotations), labels.Annotation{Node: subject.Node, Term: term, Evidence: code, Reference: reference, Date: date})
	}
	return subject.Why
}

var goVersion = regexp.MustCompile(`(?i)go-version.*?(\d{4}-\d\d-\d\d)`)

func (f *File) finishAnnotations() {
	f.annotations = Unique(f, f.annotations)
	if lost := f.report.Dropped[UnknownTerm] + f.report.Dropped[ObsoleteTerm]; lost > 0 {
		release := "does not say which release it uses"
		if match := goVersion.FindStringSubmatch(strings.Join(f.Table.Comments(), "\n")); match != nil {
			release = "uses release " + match[1]
		}
		f.Note("%d rows have terms that are missing or obsolete in ontology release %s; this file %s",
			lost, cmp.Or(f.ontology.Release(), "(not stated)"), release)
	}
}

// readGene2GO reads gene2go. The file under the key older fills gaps in what it says of RNAs: the references
// of rows with the same gene, term and evidence code, and all rows of an RNA that the newer file leaves out.
func readGene2GO(f *File) error {
	older := map[naming.Node][]labels.Annotation{}
	err := f.ReadSide("older", Format{Name: "gene2go-older", Read: func(side *File) error {
		err := readGene2GORows(side)
		for _, a := range side.annotations {
			if f.Names.Kind(a.Node) != naming.Protein {
				older[a.Node] = append(older[a.Node], a)
			}
		}
		return err
	}})
	if err == nil {
		err = readGene2GORows(f)
	}
	leftOut := maps.Clone(older)
	for i, a := range f.annotations {
		delete(leftOut, a.Node)
		var references []string
		for _, old := range older[a.Node] {
			if a.Reference == "" && old.Reference != "" && old.Term == a.Term && old.Evidence == a.Evidence {
				references = append(references, old.Reference)
			}
		}
		f.annotations[i].Reference = cmp.Or(a.Reference, strings.Join(references, "|"))
	}
	for _, annotations := range leftOut {
		f.annotations = append(f.annotations, annotations...)
	}
	if len(leftOut) > 0 {
		f.Note("%d RNAs that it leaves out keep their annotations from the older file", len(leftOut))
	}
	slices.SortFunc(f.annotations, labels.Annotation.Compare)
	return err
}

func readGene2GORows(f *File) error {
	at, err := f.Columns(table.Column{"tax_id"}, table.Column{"GeneID"}, table.Column{"GO_ID"}, table.Column{"Evidence"}, table.Column{"Qualifier"})
	if err != nil {
		return err
	}
	taxon, gene, goID, evidence, qualifier, pubmed := at[0], at[1], at[2], at[3], at[4], f.Table.Index(table.Column{"PubMed"})
	defer f.finishAnnotations()
	return f.Each(func(row table.Row) (Reason, error) {
		term, why := f.curatedTerm(record{row.Cell(taxon), row.Cell(evidence), row.Cell(qualifier), row.Cell(goID)})
		if why != Used {
			return why, nil
		}
		var reference string
		if papers := row.Cell(pubmed); !table.IsMissing(papers) {
			reference = "PMID:" + strings.ReplaceAll(papers, "|", "|PMID:")
		}
		return f.annotate(f.Resolve(row.Cell(gene)), term, row.Cell(evidence), reference, time.Time{}), nil
	})
}

// The columns of GAF 2.1 and 2.2.
const (
	gafDatabase, gafID, gafSymbol, gafQualifier, gafTerm, gafReference, gafEvidence = 0, 1, 2, 3, 4, 5, 6
	gafName, gafType, gafTaxon, gafDate                                             = 9, 11, 12, 13
)

func readGAF(f *File) error {
	f.report.Dated = true
	defer f.finishAnnotations()
	return f.Each(func(row table.Row) (Reason, error) {
		if err := f.NeedCells(row, gafDate+1); err != nil {
			return Used, err
		}
		cells := row.Cells
		taxon, _, _ := strings.Cut(cells[gafTaxon], "|") // the second is the other party of an interaction
		term, why := f.curatedTerm(record{taxon, cells[gafEvidence], cells[gafQualifier], cells[gafTerm]})
		if why != Used {
			return why, nil
		}
		date, err := time.Parse("20060102", strings.ReplaceAll(cells[gafDate], "-", ""))
		if err != nil && cells[gafDate] != "" {
			return Used, f.Table.Errorf(row.Line, "the date %.20q is not in the form YYYYMMDD", cells[gafDate])
		}
		return f.annotate(f.gafSubject(cells), term, cells[gafEvidence], strings.Clone(cells[gafReference]), date), nil
	})
}

// gafSubject resolves what a row is about. The name tables decide its kind; the row can only
// rule kinds out, so that an RNA is never taken for a protein of the same name, or the reverse.
func (f *File) gafSubject(cells []string) Resolution {
	database, kind := strings.ToLower(cells[gafDatabase]), strings.ToLower(cells[gafType])
	switch {
	case database == "rnacentral":
		return f.OfKind(f.rnacentralSubject(cells[gafID], cells[gafName]), naming.LncRNA, naming.MiRNA)
	case database == "complexportal" || strings.HasSuffix(kind, "complex"):
		return Resolution{Why: OtherGeneType}
	}
	subject := f.ResolveAny(cells[gafID], cells[gafSymbol])
	switch {
	case strings.HasSuffix(kind, "rna") && kind != "mrna":
		return f.OfKind(subject, naming.LncRNA, naming.MiRNA)
	case database == "uniprotkb" || kind == "protein":
		return f.OfKind(subject, naming.Protein)
	}
	return subject
}

var (
	speciesPrefix = regexp.MustCompile(`^Homo sapiens (\(human\) )?`)
	// Descriptions end as in "hsa-miR-21-5p", "microRNA hsa-mir-212 precursor" or "growth arrest specific 5 (GAS5)".
	describedName = regexp.MustCompile(`^(?:microRNA )?(hsa-(?:mi[rR]|let)-\S+)(?: precursor| stem-loop)?$|\((\S+)\)$`)
)

// rnacentralSubject resolves an RNAcentral id through the name tables or else through its description.
func (f *File) rnacentralSubject(id, description string) Resolution {
	known := f.Resolve(id)
	if known.Why != UnknownName && known.Why != AmbiguousName {
		return known
	}
	description = speciesPrefix.ReplaceAllString(description, "")
	name := f.byFullName[strings.ToLower(description)]
	if match := describedName.FindStringSubmatch(description); match != nil {
		name = match[1] + match[2]
	}
	described := f.Resolve(name)
	switch {
	case name == "" || described.Why == Used && described.By == naming.ByAlias:
		return known
	case slices.Contains([]string{"precursor", "stem-loop"}, description[strings.LastIndexByte(description, ' ')+1:]):
		return Resolution{Why: MiRNAGene}
	case described.Why == Used && described.By != naming.ByPrecursor && known.Why == UnknownName:
		f.refer(strings.Clone(id), f.Names.Accession(described.Node), naming.ByRNAcentral)
	}
	return described
}
