package support

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
	"rnago/ontology"
)

// Support is kept in tenths, up to most.
const most = math.MaxUint8 / 10.0

// least returns the support below which a term counts as having none. It is lower for miRNAs,
// which are few, because weak support that a list's members share adds up in an enrichment.
func least(kind naming.Kind) float32 {
	if kind == naming.MiRNA {
		return 0.4
	}
	return 1
}

func tenths(support float32) uint8  { return uint8(min(support, most)*10 + 0.5) }
func fromTenths(n uint8) float32    { return float32(n) / 10 }
func round(support float32) float32 { return fromTenths(tenths(support)) }

// MaxListed is the most predictions that an RNA has.
const MaxListed = 20

// A Summary is what an RNA's evidence points to most.
type Summary struct {
	// Context says where the RNA is expressed and where it lies.
	Context string
	// Chance is the best support that any term gets from shuffles of the RNA's evidence,
	// or 0 if no term has enough support for that to matter.
	Chance float32
	// Predictions have some confidence and no near-repeats. The best supported comes first.
	Predictions []Prediction
}

// Best returns the predictions of a default reply: up to 12 of medium or high confidence, and weaker ones to make up five.
func (s Summary) Best(l Levels) []Prediction {
	const fewest, most = 5, 12
	n := min(fewest, len(s.Predictions))
	for n < min(most, len(s.Predictions)) && l.Confidence(s.Predictions[n].Support, s.Chance) >= Medium {
		n++
	}
	return s.Predictions[:n]
}

// A Prediction is a term with the reasons for its support.
type Prediction struct {
	Value
	Reasons []Reason // the strongest first
}

// A Reason is one association's part in a prediction.
type Reason struct {
	Kind   Kind
	Phrase string
	Genes  []naming.Node // those that follow the phrase, if any
}

// A Profile is all of an RNA's support.
type Profile struct {
	Summary
	Values []Value // ascending by term, without those that are next to nothing
}

// Of returns a term's support among ascending values.
func Of(values []Value, term ontology.Term) float32 {
	if i, ok := slices.BinarySearchFunc(values, term, func(v Value, t ontology.Term) int { return cmp.Compare(v.Term, t) }); ok {
		return values[i].Support
	}
	return 0
}

// Profile measures the RNA's support for every term, and picks its predictions.
func (s *Scorer) Profile(rna RNA) Profile {
	support, values, release := s.measure(rna, nil)
	defer release()
	var p Profile
	var candidates []kernel.Ranked
	for column, exact := range support {
		if value := round(exact); value >= least(rna.Kind) {
			if p.Values = append(p.Values, Value{s.terms[column], value}); value >= s.Levels.Low {
				candidates = append(candidates, kernel.NewRanked(int32(column), exact))
			}
		}
	}
	slices.Sort(candidates)
	slices.Reverse(candidates)
	for _, column := range s.shortlist(rna, values, candidates) {
		p.Predictions = append(p.Predictions, Prediction{Value{s.terms[column], round(support[column])}, s.reasons(rna, values, column)})
	}
	if len(p.Predictions) > 0 && p.Predictions[0].Support >= s.Levels.Medium {
		p.Chance = s.chance(rna)
	}
	var context []string
	for _, a := range rna.Associations {
		if a.Context != "" {
			context = append(context, a.Context)
		}
	}
	p.Context = strings.Join(context, "; ")
	return p
}

// shortlist takes the candidates in order. It passes over one that repeats a listed term
// or gives way to a narrower one, and one that rests on genes, or on a tissue, that several listed terms rest on already.
func (s *Scorer) shortlist(rna RNA, values kernel.Matrix, candidates []kernel.Ranked) (listed []int) {
	const maxGeneUses, maxTissueUses, maxSpent = 3, 2, 0.8
	geneUses, directUses := map[naming.Node]int{}, make([]int, len(rna.Associations))
	carriers := s.carriers()
	for i, candidate := range candidates {
		column := int(candidate.Position())
		if s.givesWay(candidate, candidates[i+1:]) || slices.ContainsFunc(listed, func(other int) bool { return s.repeats(column, other) }) {
			continue
		}
		var total, spent float32
		var genes []naming.Node
		for i, a := range rna.Associations {
			value := values.Row(i)[column]
			if value == 0 {
				continue
			}
			var weight, spentWeight float32
			for _, p := range a.Proteins {
				if word := int(p.Node / 64); word < len(carriers[column]) && carriers[column][word]>>(p.Node%64)&1 != 0 {
					if genes, weight = append(genes, p.Node), weight+p.Weight; geneUses[p.Node] >= maxGeneUses {
						spentWeight += p.Weight
					}
				}
			}
			if total += value; weight > 0 {
				spent += value * spentWeight / weight
			} else if directUses[i] >= maxTissueUses {
				spent += value
			}
		}
		if spent >= maxSpent*total {
			continue
		}
		if listed = append(listed, column); len(listed) == MaxListed {
			break
		}
		slices.Sort(genes)
		for _, gene := range slices.Compact(genes) {
			geneUses[gene]++
		}
		for i := range directUses {
			if values.Row(i)[column] > 0 {
				directUses[i]++
			}
		}
	}
	return listed
}

// givesWay reports whether a later candidate says the same more precisely: it has nearly as much support, and its term comes later
// in the ontology and has no protein that this one lacks. So "extracellular matrix organization" beats its parent.
func (s *Scorer) givesWay(candidate kernel.Ranked, later []kernel.Ranked) bool {
	const nearly = 0.95
	for _, other := range later {
		if other.Value() < max(nearly*candidate.Value(), s.Levels.Low) {
			break
		}
		if other.Position() > candidate.Position() {
			if _, inOther, inBoth := s.overlap(int(candidate.Position()), int(other.Position())); inBoth == inOther {
				return true
			}
		}
	}
	return false
}

// reasons returns the few associations that give a column most of its support, each of another kind.
// One of them names genes if any can.
func (s *Scorer) reasons(rna RNA, values kernel.Matrix, column int) (reasons []Reason) {
	const maxReasons, leastShare = 3, 0.35 // of the strongest
	order := make([]int, len(rna.Associations))
	for i := range order {
		order[i] = i
	}
	value := func(i int) float32 { return values.Row(i)[column] }
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(value(j), value(i)) })
	named := false
	for _, i := range order {
		a := &rna.Associations[i]
		strong := value(i) >= leastShare*value(order[0]) && len(reasons) < maxReasons
		told := slices.ContainsFunc(reasons, func(r Reason) bool { return r.Kind == a.Kind })
		if value(i) > 0 && !told && (strong || !named && len(a.Proteins) > 0) {
			reasons, named = append(reasons, s.reason(a, column)), named || len(a.Proteins) > 0
		}
	}
	// "expressed in liver" adds nothing to "expressed in liver with APOA1".
	all := slices.Clone(reasons)
	return slices.DeleteFunc(reasons, func(r Reason) bool {
		return len(r.Genes) == 0 && slices.ContainsFunc(all, func(fuller Reason) bool {
			return len(fuller.Genes) > 0 && strings.Contains(fuller.Phrase, r.Phrase)
		})
	})
}

// reason names the association's weightiest few proteins that carry the column's term.
func (s *Scorer) reason(a *Association, column int) Reason {
	const maxGenes, leastShare = 3, 0.2 // of the weightiest
	var carriers []Protein
	for _, p := range a.Proteins {
		if p.Weight *= s.carries(p.Node, column); p.Weight > 0 {
			carriers = append(carriers, p)
		}
	}
	if len(carriers) == 0 {
		return Reason{Kind: a.Kind, Phrase: a.Phrases[0]}
	}
	slices.SortStableFunc(carriers, func(p, q Protein) int { return cmp.Compare(q.Weight, p.Weight) })
	r := Reason{Kind: a.Kind, Phrase: a.Phrases[carriers[0].Phrase]}
	for _, p := range carriers {
		if p.Phrase == carriers[0].Phrase && p.Weight >= leastShare*carriers[0].Weight && len(r.Genes) < maxGenes {
			r.Genes = append(r.Genes, p.Node)
		}
	}
	return r
}
