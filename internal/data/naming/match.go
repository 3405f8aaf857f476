package naming

import (
	"fmt"
	"strings"
)

// A Match is what a query stands for.
type Match struct {
	// Nodes are ascending. There are several only for the arms of a precursor or miRNA gene.
	Nodes []Node
	By    Rule
}

// A Rule says how a query was matched.
type Rule uint8

// The rules. ByPrecursor and ByGene match the arms of a precursor.
const (
	ByName      Rule = iota // the current name, letter for letter
	BySpelling              // the current name in another case or punctuation, or without hsa-
	ByAccession             // a MIMAT accession
	ByEnsembl
	ByHGNC
	ByEntrez
	ByUniProt
	ByRNAcentral
	ByEarlierName
	ByAlias
	ByPrecursor
	ByGene
	ruleCount
)

// String returns the rule in words, such as "earlier name".
func (r Rule) String() string {
	return [ruleCount]string{
		"name", "spelling", "accession", "Ensembl id", "HGNC id", "Entrez id", "UniProt id", "RNAcentral id",
		"earlier name", "alias", "precursor", "miRNA gene",
	}[r]
}

// isCurrent reports whether the rule matches a current name or an id.
func (r Rule) isCurrent() bool { return r != ByEarlierName && r != ByAlias }

// isName reports whether the rule matches a name rather than an id.
func (r Rule) isName() bool { return r == ByName || !r.isCurrent() }

// OfArms reports whether the query named a precursor or miRNA gene, not the nodes themselves.
func (m Match) OfArms() bool { return m.By == ByPrecursor || m.By == ByGene }

// A Reason says why a query has no match.
type Reason uint8

// The reasons.
const (
	NotFound        Reason = iota // Candidates are near matches
	Ambiguous                     // Candidates are what the query could mean
	OtherSpecies                  // never mapped to the human counterpart
	Withdrawn                     // no longer in miRBase
	NotAnRNA                      // a protein-coding gene
	SpreadsheetDate               // such as 2-Sep
	Invalid                       // empty, too long or not text
	OtherGeneType                 // a pseudogene, snoRNA or other gene that has no node
)

// String returns the reason in a few words.
func (r Reason) String() string {
	return [...]string{
		"not found", "ambiguous", "another species", "no longer in miRBase", "a protein-coding gene",
		"looks like a symbol that a spreadsheet made a date", "not an id", "a gene of another type",
	}[r]
}

// An Error says why a query has no match. Resolving returns it as *Error.
type Error struct {
	Query      string
	Reason     Reason
	Candidates []string
}

func (e *Error) Error() string {
	candidates := strings.Join(e.Candidates, ", ")
	why := e.Reason.String()
	switch e.Reason {
	case NotFound:
		if candidates != "" {
			why += "; did you mean " + candidates + "?"
		}
	case Ambiguous:
		why = "could mean " + candidates + "; name one of them"
	case OtherSpecies:
		why = "belongs to another species; only human RNAs are known"
	case NotAnRNA:
		why = "a protein-coding gene, not a miRNA or lncRNA"
	case OtherGeneType:
		why = "a gene of another type (such as a pseudogene or snoRNA), not a miRBase miRNA or a lncRNA"
	case SpreadsheetDate:
		why += "; import the column as text"
	case Invalid:
		why = fmt.Sprintf("not an id: it must be 1 to %d bytes of printable text", MaxQuery)
	}
	return fmt.Sprintf("%.80q: %s", e.Query, why)
}

// MaxQuery is the length in bytes of the longest query.
const MaxQuery = 256
