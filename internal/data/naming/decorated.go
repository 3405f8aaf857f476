package naming

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A decoration is what a platform or program adds to a name.
type decoration struct {
	pattern *regexp.Regexp
	bare    string // the name without it, as a template
	accept  func(c *Catalog, e entry) bool
}

func anything(*Catalog, entry) bool      { return true }
func mature(c *Catalog, e entry) bool    { return c.isMiRNA(e.entity) || c.isWithdrawn(e.entity) }
func notNode(c *Catalog, e entry) bool   { return !c.isNode(e.entity) }
func approved(c *Catalog, e entry) bool  { return e.rule == ByName || c.isMiRNA(e.entity) }
func ensemblID(_ *Catalog, e entry) bool { return e.rule == ByEnsembl || e.rule == ByTranscript }

func geneSymbol(c *Catalog, e entry) bool {
	if e.key == "mir" { // a protein's former symbol, but miR-200 is no transcript
		return false
	}
	return e.rule.isName() && e.rule != ByAlias && !c.isMiRNA(e.entity) || e.rule == ByGene && strings.HasPrefix(e.key, "mir")
}

const miRNAName = `((?:[a-z]{3,4}[-_.])?(?:mir|let).+?)`

var transcriptName = regexp.MustCompile(`^(.+)(?:-[0-2]\d\d|:\d{1,3})$`)

// miRNADecorations are those of a mature miRNA of any species.
var miRNADecorations = []decoration{
	{regexp.MustCompile(`(?i)^(?:v\d+_)?` + miRNAName + `(?:_[sx])?_st$`), "$1", mature},         // Affymetrix
	{regexp.MustCompile(`(?i)^` + miRNAName + `[-_. ]\d{6,7}(?:_mir)?$`), "$1", mature},          // TaqMan
	{regexp.MustCompile(`(?i)^` + miRNAName + `(?:\|[\d.]+| \(\++.*\))$`), "$1", mature},         // NanoString
	{regexp.MustCompile(`(?i)^` + miRNAName + `(?:_(?:[LR][-+]\d+)+|_\dss\w+)+$`), "$1", mature}, // LC Sciences' isomiRs
	{regexp.MustCompile(`(?i)^` + miRNAName + `(?:[-_.]?star|#)$`), "$1*", mature},               // the star, spelt out
}

var decorations = slices.Concat(miRNADecorations, []decoration{
	{regexp.MustCompile(`(?i)^hp_(.+?)(?:_[sx])?_st$`), "$1", notNode},                 // Affymetrix, a hairpin
	{regexp.MustCompile(`(?i)^(.+?)(?:_[sx])?_(?:st|at)$`), "$1", ensemblID},           // Affymetrix, by Ensembl id
	{regexp.MustCompile(`(?i)^(hsa.+?)(?:-v\d+)?(_[35]p)\*?$`), "$1$2", mature},        // MirGeneDB
	{regexp.MustCompile(`(?i)^(hsa.+?)(?:-v\d+(?:_pr[ei])?|_pr[ei])$`), "$1", notNode}, // MirGeneDB, a hairpin
	{regexp.MustCompile(`^(?:MSTRG|STRG)\.[\d.]+\|(.+)$`), "$1", anything},             // StringTie
	{transcriptName, "$1", geneSymbol},                                                 // Ensembl's and LNCipedia's transcripts
	{regexp.MustCompile(`^(.+)[._]\d{1,2}$`), "$1", approved},                          // R's make.unique; TargetScan
})

// undecorate returns a name without its decorations, and the entries that it then has.
// It takes off at most depth decorations.
func (c *Catalog) undecorate(query string, depth int) (string, []entry) {
	for _, d := range decorations {
		if depth == 0 || !d.pattern.MatchString(query) {
			continue
		}
		bare := d.pattern.ReplaceAllString(query, d.bare)
		found := c.find(bare, fold(bare))
		if len(found) == 0 {
			bare, found = c.undecorate(bare, depth-1)
		}
		if found = slices.DeleteFunc(slices.Clone(found), func(e entry) bool { return !d.accept(c, e) }); len(found) > 0 {
			return bare, found
		}
	}
	return query, nil
}

// Stable ids within a longer text, the more telling first.
var embeddedIDs = []*regexp.Regexp{
	regexp.MustCompile(`(?i)ENS(?:MUS|RNO)?G\d{11}(?:\.\d+(?:_\d+\b)?)?|MIMAT\d{7}`),
	regexp.MustCompile(`(?i)ENST\d{11}(?:\.\d+)?`),
}

// resolveLabelled resolves one id among other fields, as in ENSG00000251562_MALAT1 or a GENCODE FASTA header.
// The id decides, unless the rest is the current name of something else.
func (c *Catalog) resolveLabelled(query string, p purpose) (match Match, failure *Error, ok bool) {
	for _, pattern := range embeddedIDs {
		ids := pattern.FindAllString(query, 2)
		if len(ids) != 1 || ids[0] == query {
			continue
		}
		rest := strings.TrimFunc(strings.Replace(query, ids[0], "", 1), func(r rune) bool { return r != '*' && (unicode.IsPunct(r) || unicode.IsSymbol(r) || r == ' ') })
		var named Match
		var namedFailure *Error
		if found := c.find(rest, fold(rest)); len(found) > 0 && strings.ContainsFunc(rest, unicode.IsLetter) {
			named, namedFailure = c.decide(rest, c.best(rest, found, p), p)
		}
		match, failure = c.resolveText(ids[0], p)
		switch unknown := failure != nil && failure.Reason == NotFound; {
		case unknown && (named.Nodes != nil || namedFailure != nil):
			return named, namedFailure, true
		case failure != nil && failure.Reason == OtherSpecies && p == forRequest && mouseSymbol.MatchString(rest) && named.Nodes != nil:
			match, failure = c.resolveText(rest, p) // most mouse ids are in no table of orthologs
		case unknown:
			continue
		case failure == nil && named.Nodes != nil && named.By == ByName && !slices.Contains(match.Nodes, named.Nodes[0]):
			return Match{}, &Error{Reason: Ambiguous, Candidates: c.namesOf(slices.Concat(match.Nodes, named.Nodes))}, true
		}
		return match, failure, true
	}
	return Match{}, nil, false
}

const joiners = "/|,;+"

var miRNAStem = regexp.MustCompile(`(?i)^.*?(mir|let)\pP?`)

// resolveJoined resolves several names in one, such as hsa-miR-192-5p/215-5p or NEAT1|283131.
// They match only if all stand for the same nodes.
func (c *Catalog) resolveJoined(query string, p purpose) (Match, *Error) {
	parts := strings.FieldsFunc(strings.ReplaceAll(query, "_hsa-", "|hsa-"), func(r rune) bool { return strings.ContainsRune(joiners, r) })
	var matches []Match
	var names []string
	failed, proteins := 0, 0
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" && unicode.IsDigit(rune(part[0])) && !strings.Contains(query, "|") {
			part = miRNAStem.FindString(parts[0]) + part
		}
		match, err := c.resolveText(part, p)
		if err != nil {
			if failed++; err.Reason == NotAnRNA {
				proteins++
			}
			continue
		}
		matches, names = append(matches, match), append(names, c.namesOf(match.Nodes)...)
	}
	if len(matches) == 2 && matches[0].OfArms() != matches[1].OfArms() { // a precursor beside its arm
		if matches[0].OfArms() {
			slices.Reverse(matches)
		}
		if slices.Contains(matches[1].Nodes, matches[0].Nodes[0]) {
			matches = matches[:1]
		}
	}
	switch {
	case slices.ContainsFunc(matches, func(m Match) bool { return !slices.Equal(m.Nodes, matches[0].Nodes) }):
		return Match{}, &Error{Reason: Ambiguous, Candidates: sortedSet(names)}
	case failed == 0 && len(matches) > 0:
		return matches[0], nil
	case proteins > 0 && proteins == len(parts):
		return Match{}, &Error{Reason: NotAnRNA}
	}
	return Match{}, &Error{Reason: NotFound, Candidates: sortedSet(names)}
}
