package naming

import (
	"regexp"
	"strings"
)

// A Reference is a further name of something that the catalog knows by an id or its current name.
type Reference struct {
	Name, Of string
	// Rule is ByRNAcentral, ByTranscript, ByEarlierName or ByMirGeneDB.
	Rule Rule
}

var cloneName = regexp.MustCompile(`\.\d+$`)

// With returns a catalog that also knows the references, less those to what it lacks.
// A node that had no RNAcentral id takes the lowest that it gets.
func (c *Catalog) With(references []Reference) *Catalog {
	if len(references) == 0 {
		return c
	}
	extended := *c
	rnacentrals := c.rnacentrals.between(0, c.Len())
	added := make([]entry, 0, len(references))
	var of string
	var targets []entry
	for _, r := range references {
		if r.Of != of {
			of, targets = r.Of, c.index.get(canonical(fold(r.Of)))
		}
		for _, target := range targets {
			if e, ok := c.entryFor(r, target); ok {
				added = append(added, e)
				if r.Rule == ByRNAcentral && c.isNode(e.entity) && c.rnacentrals.at(int(e.entity)) == "" {
					if id, held := strings.ToUpper(e.key), &rnacentrals[e.entity]; *held == "" || id < *held {
						*held = id
					}
				}
			}
		}
	}
	extended.index, extended.rnacentrals = c.index.with(added), newColumn(rnacentrals)
	return &extended
}

// entryFor returns the entry that a reference gives one entity that it may be about.
func (c *Catalog) entryFor(r Reference, target entry) (e entry, ok bool) {
	e = entry{fold(tidy(r.Name)), target.entity, r.Rule}
	if !target.rule.isCurrent() || e.key == "" || len(e.key) > MaxQuery {
		return e, false
	}
	switch r.Rule {
	case ByRNAcentral:
		e.key = canonical(e.key)
		return e, !c.isProtein(e.entity) && (c.isNode(e.entity) || target.rule != ByName)
	case ByMirGeneDB:
		if armedKey.MatchString(e.key) {
			return e, c.isMiRNA(e.entity)
		}
		return e, !c.isNode(e.entity)
	case ByEarlierName:
		if target.rule == ByGene {
			e.rule = ByAlias
		} else if cloneName.MatchString(r.Name) {
			e.rule = ByCloneName
		}
		// Ensembl named some host genes after their miRNA, and Rfam's motifs after their lncRNA, as in NEAT1_1.
		return e, !strings.HasPrefix(e.key, "hsa-") && !strings.Contains(r.Name, "_")
	default:
		if target.rule == ByGene {
			e.rule = ByGene
		}
		return e, true
	}
}
