package source

import (
	"cmp"
	"errors"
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

// A statement is a row of an annotation file.
type statement struct {
	taxon, evidence, qualifiers, term string
}

// curatedTerm returns the term of a statement that is about a human gene product, curated and not negated.
func (j *job) curatedTerm(s statement) (ontology.Term, Reason) {
	switch {
	case isForeign(s.taxon):
		return 0, OtherSpecies
	case strings.EqualFold(s.evidence, "IEA") || strings.EqualFold(s.evidence, "ND") || s.evidence == "":
		return 0, Uncurated
	case isNegated(s.qualifiers):
		return 0, Negated
	}
	term, err := j.ontology.Lookup(s.term)
	switch {
	case errors.Is(err, ontology.ErrObsolete):
		return 0, ObsoleteTerm
	case err != nil:
		return 0, UnknownTerm
	}
	return term, used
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
func (j *job) annotate(subject resolution, term ontology.Term, evidence, reference string, date time.Time) Reason {
	if subject.why == used && subject.by == naming.ByPrecursor {
		return MiRNAGene
	}
	if subject.why == used {
		code := labels.Evidence(strings.Clone(strings.ToUpper(evidence)))
		j.annotations = append(roomy(j.annotations), annotation{Node: subject.node, Term: term, Evidence: code, Reference: reference, Date: date})
	}
	return subject.why
}

var goVersion = regexp.MustCompile(`(?i)go-version.*?(\d{4}-\d\d-\d\d)`)

func (j *job) finishAnnotations() {
	j.annotations = sortUnique(j.annotations, j.names.Len())
	j.countRepeats(len(j.annotations))
	if lost := j.report.Dropped[UnknownTerm] + j.report.Dropped[ObsoleteTerm]; lost > 0 {
		release := "does not say which release it uses"
		if match := goVersion.FindStringSubmatch(strings.Join(j.table.Comments(), "\n")); match != nil {
			release = "uses release " + match[1]
		}
		j.note("%d rows have terms that are missing or obsolete in ontology release %s; this file %s",
			lost, cmp.Or(j.ontology.Release(), "(not stated)"), release)
	}
}

func readGene2GO(j *job) error {
	at, err := j.columns(table.Column{"tax_id"}, table.Column{"GeneID"}, table.Column{"GO_ID"}, table.Column{"Evidence"}, table.Column{"Qualifier"})
	if err != nil {
		return err
	}
	taxon, gene, goID, evidence, qualifier, pubmed := at[0], at[1], at[2], at[3], at[4], j.table.Index(table.Column{"PubMed"})
	defer j.finishAnnotations()
	return j.each(func(row table.Row) (Reason, error) {
		term, why := j.curatedTerm(statement{row.Cell(taxon), row.Cell(evidence), row.Cell(qualifier), row.Cell(goID)})
		if why != used {
			return why, nil
		}
		var reference string
		if papers := row.Cell(pubmed); !table.IsMissing(papers) {
			reference = "PMID:" + strings.ReplaceAll(papers, "|", "|PMID:")
		}
		return j.annotate(j.resolve(row.Cell(gene)), term, row.Cell(evidence), reference, time.Time{}), nil
	})
}

// The columns of GAF 2.1 and 2.2.
const (
	gafDatabase, gafID, gafSymbol, gafQualifier, gafTerm, gafReference, gafEvidence = 0, 1, 2, 3, 4, 5, 6
	gafName, gafType, gafTaxon, gafDate                                             = 9, 11, 12, 13
)

func readGAF(j *job) error {
	j.report.Dated = true
	defer j.finishAnnotations()
	return j.each(func(row table.Row) (Reason, error) {
		if err := j.needCells(row, gafDate+1); err != nil {
			return used, err
		}
		cells := row.Cells
		taxon, _, _ := strings.Cut(cells[gafTaxon], "|") // the second is the other party of an interaction
		term, why := j.curatedTerm(statement{taxon, cells[gafEvidence], cells[gafQualifier], cells[gafTerm]})
		if why != used {
			return why, nil
		}
		date, err := time.Parse("20060102", strings.ReplaceAll(cells[gafDate], "-", ""))
		if err != nil && cells[gafDate] != "" {
			return used, j.table.Errorf(row.Line, "the date %.20q is not in the form YYYYMMDD", cells[gafDate])
		}
		return j.annotate(j.gafSubject(cells), term, cells[gafEvidence], strings.Clone(cells[gafReference]), date), nil
	})
}

// gafSubject resolves what a row is about. The name tables decide its kind; the row can only
// rule kinds out, so that an RNA is never taken for a protein of the same name, or the reverse.
func (j *job) gafSubject(cells []string) resolution {
	database, kind := strings.ToLower(cells[gafDatabase]), strings.ToLower(cells[gafType])
	switch {
	case database == "rnacentral":
		return j.ofKind(j.rnacentralSubject(cells[gafID], cells[gafName]), naming.LncRNA, naming.MiRNA)
	case database == "complexportal" || strings.HasSuffix(kind, "complex"):
		return resolution{why: OtherGeneType}
	}
	subject := j.resolveAny(cells[gafID], cells[gafSymbol])
	switch {
	case strings.HasSuffix(kind, "rna") && kind != "mrna":
		return j.ofKind(subject, naming.LncRNA, naming.MiRNA)
	case database == "uniprotkb" || kind == "protein":
		return j.ofKind(subject, naming.Protein)
	}
	return subject
}

var (
	speciesPrefix = regexp.MustCompile(`^Homo sapiens (\(human\) )?`)
	// Descriptions end as in "hsa-miR-21-5p", "microRNA hsa-mir-212 precursor" or "growth arrest specific 5 (GAS5)".
	describedName = regexp.MustCompile(`^(?:microRNA )?(hsa-(?:mi[rR]|let)-\S+)(?: precursor| stem-loop)?$|\((\S+)\)$`)
)

// rnacentralSubject resolves an RNAcentral id through the name tables or else through its description.
func (j *job) rnacentralSubject(id, description string) resolution {
	known := j.resolve(id)
	if known.why != UnknownName && known.why != AmbiguousName {
		return known
	}
	description = speciesPrefix.ReplaceAllString(description, "")
	name := j.byFullName[strings.ToLower(description)]
	if match := describedName.FindStringSubmatch(description); match != nil {
		name = match[1] + match[2]
	}
	described := j.resolve(name)
	switch {
	case name == "" || described.why == used && described.by == naming.ByAlias:
		return known
	case slices.Contains([]string{"precursor", "stem-loop"}, description[strings.LastIndexByte(description, ' ')+1:]):
		return resolution{why: MiRNAGene}
	case described.why == used && described.by != naming.ByPrecursor && known.why == UnknownName:
		j.sequences = append(j.sequences, naming.Sequence{RNAcentral: strings.Clone(id), Of: j.names.Accession(described.node)})
	}
	return described
}
