package support

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
)

// The phrases of neighbours, the closest tie first.
const (
	inside = iota
	antisense
	overlaps
	nextTo
)

// mostNamed is how many genes a context names in one list.
const mostNamed = 3

// miRNAStem is a name without species, copy and arm, as miR-16 in hsa-miR-16-1-3p.
var miRNAStem = regexp.MustCompile(`(miR|let)-\d+[a-z]*`)

var neighborPhrases = []string{inside: "inside", antisense: "antisense to", overlaps: "overlaps", nextTo: "next to"}

// Nearby associates an RNA with the protein-coding genes around its loci, but for those that skip accepts.
// Its context names the nearest of those genes, a miRNA's hosts of any kind, and the miRNAs that a lncRNA hosts.
func Nearby(genes *genome.Map, names *naming.Catalog, kind naming.Kind, loci []genome.Locus, skip func(naming.Node) bool) Association {
	const within, decay = 200_000, 30_000 // bases
	fade := func(distance int) float32 { return float32(math.Exp(-float64(distance) / decay)) }
	a := Association{Kind: Neighbors, Reliability: 1, Phrases: neighborPhrases}
	if kind == naming.MiRNA {
		a.Reliability = 0.5 // a miRNA acts in trans, where many lncRNAs act on the genes beside them
	}
	var hosts []Protein
	var hairpins []string
	for _, locus := range loci {
		for g := range genes.Near(locus, within) {
			distance := locus.Distance(g.Locus)
			p := Protein{g.Node, fade(distance), nextTo}
			if kind != naming.MiRNA { // a lncRNA is tied most closely to a gene whose promoter it shares or covers
				p.Weight = (p.Weight + fade(locus.Distance(g.Promoter()))) / 2
			}
			switch {
			case g.Hosts(locus):
				p.Phrase = inside
			case distance == 0 && g.Strand*locus.Strand < 0:
				p.Phrase = antisense
			case distance == 0:
				p.Phrase = overlaps
			}
			switch of := names.Kind(g.Node); {
			case skip(g.Node) || strings.HasPrefix(names.Name(g.Node), "ENSG0"): // a gene without a symbol has no annotations either
			case of == naming.Protein:
				a.Proteins = append(a.Proteins, p)
			case of == naming.LncRNA && kind == naming.MiRNA && p.Phrase == inside:
				hosts = append(hosts, p)
			case of == naming.MiRNA && kind == naming.LncRNA && locus.Hosts(g.Locus):
				hairpins = append(hairpins, cmp.Or(miRNAStem.FindString(names.Name(g.Node)), names.Name(g.Node)))
			}
		}
	}
	closest := func(p, q Protein) int {
		return cmp.Or(cmp.Compare(q.Weight, p.Weight), cmp.Compare(p.Phrase, q.Phrase), cmp.Compare(p.Node, q.Node))
	}
	distinct := func(proteins []Protein) []Protein {
		slices.SortFunc(proteins, closest)
		seen := map[naming.Node]bool{}
		return slices.DeleteFunc(proteins, func(p Protein) (repeat bool) {
			repeat, seen[p.Node] = seen[p.Node], true
			return repeat
		})
	}
	a.Proteins = distinct(a.Proteins)
	a.Context = describePlace(names, distinct(append(hosts, a.Proteins...)))
	if hairpins = slices.Compact(slices.Sorted(slices.Values(hairpins))); len(hairpins) > 0 {
		if len(hairpins) > mostNamed {
			hairpins = append(hairpins[:mostNamed], "more")
		}
		a.Context = strings.TrimSuffix("hosts "+InWords(hairpins)+"; "+a.Context, "; ")
	}
	return a
}

var systematicSymbol = regexp.MustCompile(`^(.+)-(AS|DT|IT|OT)\d*$`)

// NamedAfter associates a lncRNA with the protein-coding gene that HGNC has named it after, as its antisense
// (HIF1A-AS2), divergent, intronic or overlapping transcript. It serves where no file gives the lncRNA's place.
func NamedAfter(names *naming.Catalog, lncRNA naming.Node, skip func(naming.Node) bool) Association {
	a := Association{Kind: Neighbors, Reliability: 1, Phrases: neighborPhrases}
	parts := systematicSymbol.FindStringSubmatch(names.Name(lncRNA))
	if parts == nil {
		return a
	}
	match, err := names.ResolveRecord(parts[1])
	if err != nil || names.Kind(match.Nodes[0]) != naming.Protein || names.Name(match.Nodes[0]) != parts[1] || skip(match.Nodes[0]) {
		return a
	}
	p := Protein{Node: match.Nodes[0], Weight: 0.5} // as for an overlap far from the promoter
	switch parts[2] {
	case "AS":
		p.Phrase = antisense
	case "DT":
		p.Phrase, p.Weight = nextTo, 1
	case "IT":
		p.Phrase = inside
	case "OT":
		p.Phrase = overlaps
	}
	a.Proteins = []Protein{p}
	a.Context = describePlace(names, a.Proteins)
	return a
}

// describePlace names the closest few genes, as in "inside MYH6, next to MYH7 and CMTM5".
func describePlace(names *naming.Catalog, closest []Protein) string {
	var genes [nextTo + 1][]string
	for _, p := range closest[:min(len(closest), mostNamed)] {
		if p.Weight >= closest[0].Weight/3 {
			genes[p.Phrase] = append(genes[p.Phrase], names.Name(p.Node))
		}
	}
	var parts []string
	for phrase, named := range genes {
		if len(named) > 0 {
			parts = append(parts, neighborPhrases[phrase]+" "+InWords(named))
		}
	}
	return strings.Join(parts, ", ")
}

// InWords lists names as in "liver, kidney and lung".
func InWords(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
