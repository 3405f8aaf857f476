package naming

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A purpose says what may match and how much help a failure gets.
type purpose uint8

const (
	forRequest purpose = iota
	forPartner
	forRecord
)

// Resolve returns the RNA that a name or id stands for, or the arms of a precursor or
// miRNA gene. It never guesses between several. Its error is an [*Error].
func (c *Catalog) Resolve(query string) (Match, error) { return c.resolve(query, forRequest) }

// ResolvePartner is [Catalog.Resolve], but matches proteins too.
func (c *Catalog) ResolvePartner(query string) (Match, error) { return c.resolve(query, forPartner) }

// ResolveRecord is [Catalog.ResolvePartner] for a row of a database. It seeks no near matches and,
// as a database uses the approved symbols of its day, an earlier symbol wins over an alias.
func (c *Catalog) ResolveRecord(query string) (Match, error) { return c.resolve(query, forRecord) }

func (c *Catalog) resolve(query string, p purpose) (Match, error) {
	match, failure := c.resolveText(query, p)
	if failure != nil {
		failure.Query = strings.ToValidUTF8(query[:min(len(query), MaxQuery)], "\uFFFD")
		return Match{}, failure
	}
	return match, nil
}

func (c *Catalog) resolveText(query string, p purpose) (Match, *Error) {
	if len(query) > longestMature && longSequence.MatchString(query[:min(len(query), MaxQuery)]) {
		return Match{}, &Error{Reason: Invalid, Detail: "a sequence too long for a mature miRNA; give the mature sequence, or a lncRNA's name or locus"}
	}
	if len(query) > MaxQuery || !utf8.ValidString(query) {
		return Match{}, &Error{Reason: Invalid}
	}
	query = tidy(query)
	if query == "" || strings.ContainsFunc(query, unicode.IsControl) {
		return Match{}, &Error{Reason: Invalid}
	}
	key := fold(query)
	found := c.find(query, key)
	if p == forRequest && (len(found) == 0 || mouseSymbol.MatchString(query)) {
		if match, ok := c.resolveRodent(query); ok {
			return match, nil
		}
	}
	if len(found) == 0 {
		return c.resolveUnlisted(query, key, p)
	}
	if failure := c.asFamily(query, key, found); failure != nil {
		return Match{}, failure
	}
	match, failure := c.decide(query, c.best(query, found, p), p)
	if p == forRequest && failure == nil && match.By != ByName && mouseSymbol.MatchString(query) && c.isMouseSymbol(query, match) {
		match.By, match.From = ByNamesake, Mouse
	}
	return match, failure
}

// isMouseSymbol reports whether a query with one capital matched as a gene's symbol, and not as an id or a miRNA's name.
func (c *Catalog) isMouseSymbol(query string, m Match) bool {
	return c.kinds[m.Nodes[0]] == LncRNA && (m.By == BySpelling || m.By.isName()) && !strings.Contains(query, "orf") ||
		mouseMiRNAGene.MatchString(query)
}

// asFamily fails a name such as miR-29, which is at most a precursor's earlier name and now stands for several miRNAs.
func (c *Catalog) asFamily(query, key string, found []entry) *Error {
	if slices.ContainsFunc(found, func(e entry) bool { return c.isNode(e.entity) || e.rule.isCurrent() || e.rule == byRelease22 }) ||
		len(found) > 0 && strings.Contains(query, "hsa-mir") {
		return nil
	}
	if key = miRBaseKey(key); key != "" {
		if members := c.familyMembers(key); members != nil {
			return &Error{Reason: Ambiguous, Candidates: members}
		}
	}
	return nil
}

// resolveUnlisted resolves a query that is no key as it stands, or says why it cannot.
func (c *Catalog) resolveUnlisted(query, key string, p purpose) (Match, *Error) {
	const maxDecorations = 3
	if sequence, ok := SequenceIn(query); ok && p != forRecord {
		return c.resolveSequence(sequence)
	}
	if bare, found := c.undecorate(query, maxDecorations); len(found) > 0 {
		if p == forRequest && mouseSymbol.MatchString(bare) && !c.isMiRNA(found[0].entity) {
			return c.resolveText(bare, p)
		}
		match, failure := c.decide(bare, c.best(bare, found, p), p)
		if match.By == ByName {
			match.By = BySpelling
		}
		if failure == nil && transcriptName.MatchString(query) && c.kinds[match.Nodes[0]] != MiRNA {
			match.By = ByTranscript
		}
		return match, failure
	}
	if match, failure, ok := c.resolveLabelled(query, p); ok {
		return match, failure
	}
	switch species := speciesOf(key); {
	case species != "" && p == forRequest:
		return Match{}, &Error{Reason: OtherSpecies, Detail: c.noCounterpart(key, species)}
	case isForeign(canonical(key)):
		return Match{}, &Error{Reason: OtherSpecies}
	case date.MatchString(key):
		return Match{}, &Error{Reason: SpreadsheetDate}
	case strings.ContainsAny(query, joiners) || strings.Contains(query, "_hsa-"):
		return c.resolveJoined(query, p)
	}
	if failure := c.asFamily(query, key, nil); failure != nil {
		return Match{}, failure
	}
	failure := &Error{Reason: NotFound, Detail: c.missingArm(miRBaseKey(key))}
	if failure.Detail == "" && p != forRecord && !c.noSuggestions {
		failure.Candidates = c.suggest(key, p)
	}
	if failure.Detail == "" && failure.Candidates == nil && p == forRequest && mouseSymbol.MatchString(query) {
		failure.Detail = "not found; if it is a mouse or rat gene, this model knows no human counterpart"
	}
	return Match{}, failure
}

// find returns the entries for a query's key as it stands, as an id or as a miRBase name.
func (c *Catalog) find(query, key string) []entry {
	found := c.index.get(key)
	if len(found) == 0 {
		found = c.index.get(canonical(key))
	}
	// MIR21 is a gene, but miR21 is miR-21.
	if !strings.HasPrefix(query, "miR") && slices.ContainsFunc(found, func(e entry) bool { return e.rule != ByAlias }) {
		return found
	}
	if miRNAs := c.index.get(miRBaseKey(key)); len(miRNAs) > 0 {
		return miRNAs
	}
	return found
}

// best keeps the entries that match the query best, by the rules in docs/names.md.
func (c *Catalog) best(query string, found []entry, p purpose) []entry {
	if len(found) == 1 {
		return found
	}
	found = slices.Clone(found)
	prefer := func(better func(entry) bool) {
		if slices.ContainsFunc(found, better) {
			found = slices.DeleteFunc(found, func(e entry) bool { return !better(e) })
		}
	}
	// miRBase writes a mature miRNA as miR and its precursor as mir.
	for _, spelling := range []string{"miR", "mir"} {
		if strings.Contains(query, spelling) {
			prefer(func(e entry) bool { return strings.Contains(c.names.at(int(e.entity)), "-"+spelling+"-") })
		}
	}
	prefer(func(e entry) bool { return c.isOtherGene(e.entity) || len(c.nodes(e.entity)) > 0 })
	prefer(func(e entry) bool { return e.rule.isCurrent() })
	prefer(func(e entry) bool { return e.rule == byRelease22 })
	// MirGeneDB's Hsa-Mir-147 is miRBase's hsa-mir-147b.
	prefer(func(e entry) bool { return (e.rule == ByMirGeneDB) == strings.HasPrefix(query, "Hsa-Mir") })
	prefer(func(e entry) bool { return c.names.at(int(e.entity)) == query })
	if p == forRecord {
		prefer(func(e entry) bool { return e.rule != ByAlias && e.rule != ByCloneName })
	}
	return found
}

// decide turns equally good entries into a match, if they all stand for the same nodes.
func (c *Catalog) decide(query string, found []entry, p purpose) (Match, *Error) {
	first := found[0]
	nodes := c.nodes(first.entity)
	every := func(is func(entity) bool) bool {
		return !slices.ContainsFunc(found, func(e entry) bool { return !is(e.entity) })
	}
	switch {
	case p == forRequest && c.isProtein(first.entity) && every(func(s entity) bool { return c.isProtein(s) || c.isOtherGene(s) }):
		failure := &Error{Reason: NotAnRNA}
		if slices.Contains(c.formerLncRNAs, Node(first.entity)) {
			failure.Detail = "once listed as a lncRNA, but HGNC now calls " + c.names.at(int(first.entity)) + " protein-coding, so it is not annotated as an RNA"
		}
		return Match{}, failure
	case !every(func(s entity) bool { return slices.Equal(c.nodes(s), nodes) }):
		var names []string
		for _, e := range found {
			names = append(names, c.names.at(int(e.entity)))
		}
		return Match{}, &Error{Reason: Ambiguous, Candidates: sortedSet(names)}
	case c.isOtherGene(first.entity):
		return Match{}, &Error{Reason: OtherGeneType}
	case len(nodes) == 0 && p != forRecord && inRelease22(c.names.at(int(first.entity))):
		return Match{}, &Error{Reason: NotFound, Detail: "in miRBase 22, but not in this model; a model trained now has it"}
	case len(nodes) == 0:
		return Match{}, &Error{Reason: Withdrawn}
	}
	return Match{Nodes: nodes, By: c.ruleFor(query, first)}, nil
}

func (c *Catalog) ruleFor(query string, e entry) Rule {
	switch {
	case !c.isNode(e.entity) && e.rule != ByGene && e.rule != ByAlias:
		return ByPrecursor
	case !c.isNode(e.entity):
		return ByGene
	case e.rule == ByName && query != c.names.at(int(e.entity)):
		return BySpelling
	case e.rule == byRelease22:
		return ByEarlierName
	}
	return e.rule
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
