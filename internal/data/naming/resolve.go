package naming

import (
	"regexp"
	"slices"
	"sort"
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
	if len(query) > MaxQuery || !utf8.ValidString(query) {
		return Match{}, &Error{Reason: Invalid}
	}
	query = tidy(query)
	if query == "" || strings.ContainsFunc(query, unicode.IsControl) {
		return Match{}, &Error{Reason: Invalid}
	}
	key := fold(query)
	if found := c.find(key); len(found) > 0 {
		return c.decide(query, c.best(query, found, p), p)
	}
	switch {
	case isForeign(canonical(key)):
		return Match{}, &Error{Reason: OtherSpecies}
	case date.MatchString(key):
		return Match{}, &Error{Reason: SpreadsheetDate}
	case strings.ContainsAny(query, joiners):
		return c.resolveJoined(query, p)
	case p == forRecord || c.noSuggestions:
		return Match{}, &Error{Reason: NotFound}
	}
	return Match{}, &Error{Reason: NotFound, Candidates: c.suggest(key, p)}
}

// find returns the entries for a key as it stands, as an id or as a miRBase name.
func (c *Catalog) find(key string) []entry {
	found := withKey(c.entries, key)
	if len(found) == 0 {
		found = withKey(c.entries, canonical(key))
	}
	if slices.ContainsFunc(found, func(e entry) bool { return e.rule != ByAlias }) {
		return found
	}
	if miRNAs := withKey(c.entries, miRBaseKey(key)); len(miRNAs) > 0 {
		return miRNAs
	}
	return found
}

func withKey(entries []entry, key string) []entry {
	start := sort.Search(len(entries), func(i int) bool { return entries[i].key >= key })
	end := start
	for end < len(entries) && entries[end].key == key {
		end++
	}
	return entries[start:end]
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
			prefer(func(e entry) bool { return strings.Contains(c.names[e.entity], "-"+spelling+"-") })
		}
	}
	prefer(func(e entry) bool { return c.isOtherGene(e.entity) || len(c.nodes(e.entity)) > 0 })
	prefer(func(e entry) bool { return e.rule.isCurrent() })
	prefer(func(e entry) bool { return c.names[e.entity] == query })
	if p == forRecord {
		prefer(func(e entry) bool { return e.rule != ByAlias })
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
		return Match{}, &Error{Reason: NotAnRNA}
	case !every(func(s entity) bool { return slices.Equal(c.nodes(s), nodes) }):
		var names []string
		for _, e := range found {
			names = append(names, c.names[e.entity])
		}
		return Match{}, &Error{Reason: Ambiguous, Candidates: sortedSet(names)}
	case c.isOtherGene(first.entity):
		return Match{}, &Error{Reason: OtherGeneType}
	case len(nodes) == 0:
		return Match{}, &Error{Reason: Withdrawn}
	}
	return Match{nodes, c.ruleFor(query, first)}, nil
}

func (c *Catalog) ruleFor(query string, e entry) Rule {
	switch {
	case !c.isNode(e.entity) && e.rule != ByGene && e.rule != ByAlias:
		return ByPrecursor
	case !c.isNode(e.entity):
		return ByGene
	case e.rule == ByName && query != c.names[e.entity]:
		return BySpelling
	}
	return e.rule
}

const joiners = "/|,;+"

var miRNAStem = regexp.MustCompile(`(?i)^.*?(mir|let)\pP?`)

// resolveJoined resolves several names in one, such as hsa-miR-192-5p/215-5p or NEAT1|283131.
// They match only if all stand for the same nodes.
func (c *Catalog) resolveJoined(query string, p purpose) (Match, *Error) {
	parts := strings.FieldsFunc(query, func(r rune) bool { return strings.ContainsRune(joiners, r) })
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
		matches = append(matches, match)
		for _, n := range match.Nodes {
			names = append(names, c.names[n])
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

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
