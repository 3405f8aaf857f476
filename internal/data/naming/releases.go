package naming

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/mirbase"
)

// isMiRBase reports whether most of some mature miRNAs have the number that miRBase 22 has for their
// accession. If not, as with generated data, the accessions mean something else and the carried table is not used.
func isMiRBase(accessions, names []string) bool {
	agreeing := 0
	for i, accession := range accessions {
		if name := mirbase.Release22()[accession].Name; name != "" && number(name) == number(names[i]) {
			agreeing++
		}
	}
	return 2*agreeing > len(accessions)
}

// number returns the first run of digits in a name.
func number(name string) string {
	const digits = "0123456789"
	name = name[max(strings.IndexAny(name, digits), 0):]
	return name[:len(name)-len(strings.TrimLeft(name, digits))]
}

// isUnplaced reports whether a mature miRNA has no coordinates, which leaves it out of miRBase's GFF file.
func isUnplaced(e mirbase.Entry) bool { return len(e.Places) > 0 && e.Places[0].Arm == "" }

// appendRelease22 adds the carried families, withdrawn entries and miRNAs without coordinates.
func (t *Tables) appendRelease22() {
	listed, families := map[string]bool{}, map[string][]string{}
	for _, e := range slices.Concat(t.MiRNAs, t.EarlierMiRNAs) {
		listed[e.Accession] = true
	}
	current := map[string]string{}
	for _, e := range t.MiRNAs {
		current[e.Accession] = e.Name
	}
	for accession, e := range mirbase.Release22() {
		if e.Family != "" {
			families[e.Family] = append(families[e.Family], accession)
		}
		switch {
		case isUnplaced(e):
			precursor := mirbase.Release22()[e.Places[0].Precursor]
			t.MiRNAs = append(t.MiRNAs, MiRBaseEntry{accession, cmp.Or(current[accession], e.Name), precursor.Accession},
				MiRBaseEntry{precursor.Accession, cmp.Or(current[precursor.Accession], precursor.Name), ""})
		case !listed[accession] && e.Name != "":
			t.EarlierMiRNAs = append(t.EarlierMiRNAs, MiRBaseEntry{Accession: accession, Name: e.Name})
		case !listed[accession]:
			t.EarlierMiRNAs = append(t.EarlierMiRNAs, MiRBaseEntry{Accession: accession, Name: e.Earlier[len(e.Earlier)-1]})
		}
	}
	for _, members := range families {
		t.Families = append(t.Families, members)
	}
}

// addRelease22 gives each accession its names in release 22 and before, and those that release 23 could
// have given it: the arm added to its own name or to a precursor's. It also fills in missing sequences.
func (c *Catalog) addRelease22() {
	var added []entry
	for accession, e := range mirbase.Release22() {
		found := c.index.get(fold(accession))
		if len(found) == 0 {
			continue
		}
		of := found[0].entity
		add := func(name string, rule Rule) { added = append(added, entry{fold(name), of, rule}) }
		for _, name := range e.Earlier {
			add(name, ByEarlierName)
		}
		if e.Name != "" {
			add(e.Name, byRelease22)
		}
		if !c.isMiRNA(of) {
			continue
		}
		if sequence := &c.sequences[Node(of)-c.firstMiRNA()]; *sequence == "" {
			*sequence = e.Sequence
		}
		for _, place := range e.Places {
			if place.Arm != "" {
				add(mirbase.Release22()[place.Precursor].Name+"-"+place.Arm, ByLaterName)
				add(strings.TrimSuffix(e.Name, "-"+place.Arm)+"-"+place.Arm, ByLaterName)
			}
		}
	}
	c.index = c.index.with(added)
}

var (
	// A key's stem, such as hsa-mir-92a, and its arm.
	armedKey = regexp.MustCompile(`^(.*)-([35]p)$`)
	// What follows a family's number in a member's key: its letter and copy number, and its arm.
	memberSuffix = regexp.MustCompile(`^([a-z]*(?:-\d+)?)(-[35]p)?$`)
)

// arm returns 5p, 3p, or "" if a mature miRNA's arm is unknown.
func (c *Catalog) arm(n Node) string {
	if parts := armedKey.FindStringSubmatch(c.names.at(int(n))); parts != nil {
		return parts[2]
	}
	if e := mirbase.Release22()[c.accessions.at(int(n))]; e.Name == c.names.at(int(n)) && len(e.Places) > 0 {
		return e.Places[0].Arm
	}
	return ""
}

// missingArm explains a name whose precursor is known but has no mature miRNA on that arm, or returns "".
func (c *Catalog) missingArm(key string) string {
	parts := armedKey.FindStringSubmatch(key)
	if parts == nil {
		return ""
	}
	for _, e := range c.index.get(parts[1]) {
		if nodes := c.nodes(e.entity); len(nodes) == 1 && (e.rule == ByName || e.rule == byRelease22) {
			switch name := c.names.at(int(nodes[0])); c.arm(nodes[0]) {
			case "":
				return "the model does not know which arm " + name + " is, so it cannot tell whether this is that miRNA"
			case parts[2]:
			default:
				return "the model lacks the " + parts[2] + " arm (miRBase 23 added some); " + name + " is the other arm, a different miRNA"
			}
		}
	}
	return ""
}

// familyMembers returns the mature miRNAs that a key such as hsa-mir-29 or hsa-mir-92a-5p could
// mean, if they differ in their letter or copy number.
func (c *Catalog) familyMembers(key string) []string {
	const mostKeys = 2000
	stem, arm := key, ""
	if parts := armedKey.FindStringSubmatch(key); parts != nil {
		stem, arm = parts[1], "-"+parts[2]
	}
	var names, members []string
	for _, e := range c.index.withPrefix(stem, mostKeys) {
		if !c.isMiRNA(e.entity) || e.rule != ByName && e.rule != ByLaterName {
			continue
		}
		if parts := memberSuffix.FindStringSubmatch(e.key[len(stem):]); parts != nil && (arm == "" || arm == parts[2]) {
			names, members = append(names, c.names.at(int(e.entity))), append(members, parts[1])
		}
	}
	if names = sortedSet(names); len(names) < 2 || slices.Contains(members, "") || len(sortedSet(members)) < 2 {
		return nil
	}
	return names
}

// inRelease22 reports whether a name that a model lists as withdrawn only lacks coordinates.
func inRelease22(name string) bool {
	for _, e := range mirbase.Release22() {
		if isUnplaced(e) && strings.EqualFold(e.Name, name) {
			return true
		}
	}
	return false
}
