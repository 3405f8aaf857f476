package naming

import (
	"cmp"
	"fmt"
	"strings"
)

// A Match is what a query stands for.
type Match struct {
	// Nodes are ascending. There are several only for the arms of a precursor or miRNA gene, and for miRNAs of one sequence.
	Nodes []Node
	By    Rule
	// From is set if the query named an RNA of another species, of which Nodes are the human counterparts.
	From Species
}

// A Rule says how a query was matched.
type Rule uint8

// The rules. Their numbers are stored, and among names a lower one is the better match.
const (
	ByName      Rule = iota // the current name, letter for letter
	BySpelling              // the current name in another case or punctuation, without hsa-, or as a platform decorates it
	ByAccession             // a MIMAT accession
	ByEnsembl
	ByHGNC
	ByEntrez
	ByUniProt
	ByRNAcentral
	ByRefSeq
	ByTranscript // an Ensembl transcript's id or name

	byRelease22 // the name in miRBase 22, which a match reports as an earlier name
	ByLaterName // a miRNA's name with its arm or copy number added, as in miRBase 23
	ByMirGeneDB
	ByEarlierName
	ByCloneName // such as RP11-838N2.4
	ByAlias

	ByPrecursor // the arms of a precursor
	ByGene      // the arms of a miRNA gene's precursor

	BySequence
	ByIsomiR
	ByShiftedIsomiR // an isomiR with another 5' end, and so another seed

	BySameSequence // a mouse or rat miRNA
	BySameSeed     // a mouse or rat miRNA with the same seed and name
	ByOrtholog
	ByNamesake // a symbol in the mouse's letter case, whose human gene has no ortholog on record
	ruleCount
)

// String returns the rule in words, such as "earlier name".
func (r Rule) String() string {
	return [ruleCount]string{
		"name", "spelling", "accession", "Ensembl id", "HGNC id", "Entrez id", "UniProt id", "RNAcentral id", "RefSeq id", "transcript",
		"earlier name", "later name", "MirGeneDB name", "earlier name", "clone name", "alias", "precursor", "miRNA gene",
		"sequence", "isomiR", "isomiR with another seed", "same sequence", "same seed and name", "ortholog", "same symbol",
	}[r]
}

// isCurrent reports whether the rule matches a current name or an id.
func (r Rule) isCurrent() bool { return r < byRelease22 || r > ByAlias }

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
	OtherSpecies                  // and without a human counterpart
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
	// Detail, if set, replaces the reason's usual wording.
	Detail string
	// NewSequence is set if the query is the sequence of an unknown miRNA whose seed is known.
	NewSequence Sequence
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
	return fmt.Sprintf("%.80q: %s", e.Query, cmp.Or(e.Detail, why))
}

// MaxQuery is the length in bytes of the longest query.
const MaxQuery = 256

// maxKey allows for a key's prefix and for letters that grow in lower case.
const maxKey = 16 * MaxQuery
