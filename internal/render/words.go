package render

import (
	"fmt"
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
)

var aspects = map[rnagov1.Aspect]struct{ namespace, short, gafCode, gafRelation cell }{
	rnagov1.Aspect_ASPECT_BIOLOGICAL_PROCESS: {"biological_process", "BP", "P", "acts_upstream_of_or_within"},
	rnagov1.Aspect_ASPECT_MOLECULAR_FUNCTION: {"molecular_function", "MF", "F", "enables"},
	rnagov1.Aspect_ASPECT_CELLULAR_COMPONENT: {"cellular_component", "CC", "C", "located_in"},
}

var kinds = map[rnagov1.Kind]cell{rnagov1.Kind_KIND_MIRNA: "miRNA", rnagov1.Kind_KIND_LNCRNA: "lncRNA"}

var confidences = map[rnagov1.Confidence]cell{
	rnagov1.Confidence_CONFIDENCE_LOW: "low", rnagov1.Confidence_CONFIDENCE_MEDIUM: "medium", rnagov1.Confidence_CONFIDENCE_HIGH: "high",
}

var roles = map[rnagov1.Contributor_Role]cell{
	rnagov1.Contributor_ROLE_TARGET:          "target",
	rnagov1.Contributor_ROLE_COEXPRESSED:     "co-expressed",
	rnagov1.Contributor_ROLE_SIMILAR_RNA:     "similar RNA",
	rnagov1.Contributor_ROLE_SIMILAR_PROTEIN: "similar protein",
}

// Kind returns "miRNA" or "lncRNA".
func Kind(kind rnagov1.Kind) string { return string(kinds[kind]) }

// Aspect returns BP, MF or CC.
func Aspect(aspect rnagov1.Aspect) string { return string(aspects[aspect].short) }

// Confidence returns "high", "medium", "low" or nothing.
func Confidence(c rnagov1.Confidence) string { return string(confidences[c]) }

// Role says how a contributor is tied to the RNA.
func Role(role rnagov1.Contributor_Role) string { return string(roles[role]) }

// Score rounds a term's score for a reader.
func Score(t *rnagov1.ScoredTerm) string { return string(roughScore(t)) }

// BySupport reports whether terms are a short list by support, in which each has its reasons.
func BySupport(terms []*rnagov1.ScoredTerm) bool {
	return !slices.ContainsFunc(terms, func(t *rnagov1.ScoredTerm) bool { return len(t.GetReasons()) == 0 })
}

func describeRNA(rna *rnagov1.RNA) string {
	if rna.GetAccession() == "" {
		return fmt.Sprintf("%s (%s)", rna.GetName(), kinds[rna.GetKind()])
	}
	return fmt.Sprintf("%s (%s, %s)", rna.GetName(), kinds[rna.GetKind()], rna.GetAccession())
}

// Evidence counts an RNA's edges in words.
func Evidence(kind rnagov1.Kind, e *rnagov1.Evidence) string {
	if e.GetNone() {
		return "none"
	}
	proteins := "protein partners"
	if kind == rnagov1.Kind_KIND_MIRNA {
		proteins = "targets"
	}
	return fmt.Sprintf("%s %d (strong %d), RNA partners %d, co-expressed %d",
		proteins, e.GetProteins(), e.GetStrongProteins(), e.GetRnas(), e.GetCoexpressed())
}

// describeRecord returns a record's evidence code and first reference.
func describeRecord(c *rnagov1.Curation) string {
	reference, _, _ := strings.Cut(c.GetReference(), "|")
	return strings.TrimSpace(c.GetEvidenceCode() + " " + reference)
}

// curationMark says in a few words that a term is curated, or is empty.
func curationMark(t *rnagov1.ScoredTerm) cell {
	c := t.GetCuration()
	if c == nil {
		return ""
	}
	mark := "[curated: " + describeRecord(c)
	if c.GetTerm().GetId() != t.GetId() {
		mark += " for " + c.GetTerm().GetId()
	}
	return text(mark + "]")
}

// withMark appends a term's curation mark, if it has one, to the last cell of a table's row.
func withMark(last cell, t *rnagov1.ScoredTerm) cell {
	if mark := curationMark(t); mark != "" {
		return last + "  " + mark
	}
	return last
}

// roughBaseRate and roughLift spare a reader digits that rest on no curated RNA at all.
func roughBaseRate(t *rnagov1.ScoredTerm) cell {
	if t.GetBaseRate() < 0.001 {
		return "<0.001"
	}
	return decimal(t.GetBaseRate(), 3)
}

func roughScore(t *rnagov1.ScoredTerm) cell {
	if t.GetScore() < 0.001 {
		return "<0.001"
	}
	return decimal(t.GetScore(), 3)
}

func roughLift(t *rnagov1.ScoredTerm) cell {
	if t.GetLift() > 100 {
		return ">100"
	}
	return decimal(t.GetLift(), 1)
}

const (
	scoreColumns    = "score base_rate lift curated_term evidence_code reference"
	supportColumns  = "support confidence reasons"
	evidenceColumns = "proteins strong_proteins rna_partners coexpressed"
)

// appendScore appends the cells of scoreColumns.
func appendScore(row []cell, t *rnagov1.ScoredTerm) []cell {
	c := t.GetCuration()
	return append(row, significant(t.GetScore(), 4), significant(t.GetBaseRate(), 4), decimal(t.GetLift(), 2),
		text(c.GetTerm().GetId()), text(c.GetEvidenceCode()), text(c.GetReference()))
}

// appendSupport appends the cells of supportColumns.
func appendSupport(row []cell, t *rnagov1.ScoredTerm) []cell {
	if t.GetSupport() == 0 {
		return append(row, "0.0", "", "")
	}
	return append(row, decimal(t.GetSupport(), 1), confidences[t.GetConfidence()], text(Reasons(t)))
}

// Reasons returns a term's reasons on one line.
func Reasons(t *rnagov1.ScoredTerm) string {
	texts := make([]string, len(t.GetReasons()))
	for i, r := range t.GetReasons() {
		texts[i] = r.GetText()
	}
	return strings.Join(texts, "; ")
}

// evidenceCells returns the cells of evidenceColumns.
func evidenceCells(e *rnagov1.Evidence) []cell {
	return []cell{integer(e.GetProteins()), integer(e.GetStrongProteins()), integer(e.GetRnas()), integer(e.GetCoexpressed())}
}
