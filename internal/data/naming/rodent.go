package naming

import (
	"regexp"
	"slices"
	"strings"
)

// A Species is one whose RNAs are answered through their human counterparts.
type Species string

// The species. The zero value is human.
const (
	Mouse Species = "mouse"
	Rat   Species = "rat"
)

// rodentPrefix starts the keys of mouse and rat names. No query holds it, so only resolveRodent finds them.
const rodentPrefix = "\x01"

// IsRodentMiRNA reports whether a miRBase name is of the mouse or the rat.
func IsRodentMiRNA(name string) bool {
	return strings.HasPrefix(name, "mmu-") || strings.HasPrefix(name, "rno-")
}

// An Ortholog is a mouse or rat gene and the human one, by its id or current symbol.
type Ortholog struct {
	Human, Symbol string
	IDs           []string
}

// orthologs returns the entries of the lncRNAs among the orthologs.
func (c *Catalog) orthologs(all []Ortholog) (added []entry) {
	for _, o := range all {
		for _, human := range c.index.get(canonical(fold(o.Human))) {
			// Orthology tools sometimes pair a protein with the lncRNA that overlaps its human gene.
			namesOther := func(e entry) bool { return e.rule == ByName && e.entity != human.entity }
			if !human.rule.isCurrent() || !c.isNode(human.entity) || c.kinds[human.entity] != LncRNA || slices.ContainsFunc(c.index.get(fold(o.Symbol)), namesOther) {
				continue
			}
			for _, name := range append([]string{o.Symbol}, o.IDs...) {
				if len(name) <= MaxQuery {
					added = append(added, entry{rodentPrefix + fold(name), human.entity, ByOrtholog})
				}
			}
		}
	}
	return added
}

// rodentMiRNAs returns the entries that tie mouse and rat miRNAs, by all their names, to their human counterparts.
func (c *Catalog) rodentMiRNAs(matures []Mature, earlier []MiRBaseEntry) (added []entry) {
	bySequence, byAccession, current := map[Sequence][]entity{}, map[string][]entry{}, map[string]bool{}
	for i, sequence := range c.sequences {
		bySequence[Sequence(sequence)] = append(bySequence[Sequence(sequence)], entity(c.firstMiRNA())+entity(i))
	}
	add := func(name, accession string) {
		for _, e := range byAccession[accession] {
			added = append(added, entry{rodentPrefix + fold(name), e.entity, e.rule})
		}
	}
	for _, m := range matures {
		if IsRodentMiRNA(m.Name) {
			byAccession[m.Accession], current[fold(m.Name)] = c.counterparts(m, bySequence[m.Sequence]), true
			add(m.Name, m.Accession)
			add(m.Accession, m.Accession)
			if strings.HasPrefix(m.Name, "rno-") {
				add(string(Rat)+m.Accession, m.Accession)
			}
		}
	}
	// An earlier name that two miRNAs have had is left out, as only one of them may have a counterpart.
	holders := map[string][]string{}
	for _, e := range earlier {
		if key := fold(e.Name); IsRodentMiRNA(key) && !current[key] && strings.HasPrefix(e.Accession, "MIMAT") {
			holders[key] = sortedSet(append(holders[key], e.Accession))
		}
	}
	for key, accessions := range holders {
		if len(accessions) == 1 {
			add(key, accessions[0])
		}
	}
	return added
}

// counterparts returns the human miRNAs with the same sequence or else with the same seed and name. A shared name breaks ties.
func (c *Catalog) counterparts(m Mature, sameSequence []entity) (found []entry) {
	for _, e := range bestRanked(c.index.get("hsa"+fold(m.Name)[len("mmu"):]), func(e entry) bool {
		return c.isMiRNA(e.entity) && c.Seed(Node(e.entity)) == m.Sequence.Seed()
	}) {
		if slices.Contains(sameSequence, e.entity) {
			return []entry{{entity: e.entity, rule: BySameSequence}}
		} else if sameSequence == nil {
			found = append(found, entry{entity: e.entity, rule: BySameSeed})
		}
	}
	for _, same := range sameSequence {
		found = append(found, entry{entity: same, rule: BySameSequence})
	}
	return found
}

// bestRanked returns the accepted entries of the lowest rule.
func bestRanked(entries []entry, accept func(entry) bool) (best []entry) {
	for _, e := range entries {
		if !accept(e) || best != nil && e.rule > best[0].rule {
			continue
		}
		if best != nil && e.rule < best[0].rule {
			best = nil
		}
		best = append(best, e)
	}
	return best
}

var (
	ratKey   = regexp.MustCompile(`^(?:rno-(?:mir|let)|ensrno[gt]\d|rgd:)`)
	mouseKey = regexp.MustCompile(`^(?:mmu-(?:mir|let)|ensmus[gt]\d|mgi:|gm\d{3,}$|\w{10}rik$)`)
	// MGI writes a symbol with one capital, as in Xist, Mir122 and Mirlet7b.
	mouseSymbol    = regexp.MustCompile(`^[A-Z][-\d]*[a-z][-a-z\d]*$`)
	mouseMiRNAGene = regexp.MustCompile(`^Mir(?:(let)(7[a-z])|(\d+[a-z]?))(?:-\d)?$`)
)

// speciesOf returns the rodent that a key's form belongs to, if any.
func speciesOf(key string) Species {
	switch {
	case ratKey.MatchString(key):
		return Rat
	case mouseKey.MatchString(key):
		return Mouse
	}
	return ""
}

// resolveRodent returns the human counterparts of a mouse or rat name, if the catalog has some.
func (c *Catalog) resolveRodent(query string) (Match, bool) {
	if IsRodentMiRNA(fold(query)) {
		for _, d := range miRNADecorations {
			query = d.pattern.ReplaceAllString(query, d.bare)
		}
	}
	key := canonical(fold(query))
	found := c.index.get(rodentPrefix + key)
	if parts := mouseMiRNAGene.FindStringSubmatch(query); parts != nil {
		if query = "mmu-mir-" + parts[3]; parts[1] != "" {
			query = "mmu-let-" + parts[2]
		}
		key, found = query, c.rodentArms(query)
	} else if strings.Contains(query, "-mir-") && !armedKey.MatchString(key) {
		found = c.rodentArms(key)
	}
	if parts := armedKey.FindStringSubmatch(key); len(found) == 0 && parts != nil {
		// Release 23 added the arm, which the counterpart must confirm.
		for _, e := range c.index.get(rodentPrefix + parts[1]) {
			human := strings.TrimSuffix(fold(c.names.at(int(e.entity))), "-"+parts[2]) + "-" + parts[2]
			if slices.ContainsFunc(c.index.get(human), func(h entry) bool { return h.entity == e.entity }) {
				found = append(found, e)
			}
		}
	}
	match := Match{From: Mouse}
	for _, e := range found {
		if c.isNode(e.entity) && !c.isProtein(e.entity) {
			match.Nodes, match.By = append(match.Nodes, Node(e.entity)), max(match.By, e.rule)
		}
	}
	if speciesOf(key) == Rat || len(found) > 0 && len(c.index.get(rodentPrefix+string(Rat)+key)) > 0 {
		match.From = Rat
	}
	slices.Sort(match.Nodes)
	match.Nodes = slices.Compact(match.Nodes)
	return match, len(match.Nodes) > 0
}

// rodentArms returns the counterparts of a precursor's arms, with and without its copy number.
func (c *Catalog) rodentArms(key string) (found []entry) {
	stem := key
	if strings.Count(key, "-") > 2 {
		stem = key[:strings.LastIndexByte(key, '-')]
	}
	for _, arm := range []string{"-5p", "-3p", ""} {
		own := c.index.get(rodentPrefix + key + arm)
		if len(own) == 0 {
			own = c.index.get(rodentPrefix + stem + arm)
		}
		found = append(found, own...)
	}
	return found
}

// noCounterpart says why a mouse or rat name has no answer.
func (c *Catalog) noCounterpart(key string, species Species) string {
	why := "this model knows no human counterpart (ortholog) of it"
	if IsRodentMiRNA(key) {
		why = "this model knows no human counterpart with its sequence, or with its seed and name"
		if c.index.withPrefix(rodentPrefix+key[:len("mmu-")], 1) == nil {
			why = "this model was trained without miRBase's mature.fa, so it cannot find a human counterpart; give the sequence instead"
		}
	}
	return "belongs to another species (" + string(species) + "), and " + why
}
