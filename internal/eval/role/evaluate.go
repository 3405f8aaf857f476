package role

import (
	"context"
	"slices"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/evidence/expression"
	"rnago/internal/evidence/support"
	"rnago/internal/method"
)

// A Set is a benchmark of RNAs with known roles.
type Set struct {
	Name  string
	Cases []Case
}

// Results say how good the short lists are.
type Results struct {
	Figures []support.Figure `json:"figures"`
	// Lists has each group of RNAs with its true evidence, and then all of them with that shuffled.
	Lists []Lists `json:"lists"`
}

// Lists counts the RNAs of a group that get a short list, and those whose first term has medium or high confidence.
type Lists struct {
	Group     string `json:"group"`
	RNAs      int    `json:"rnas"`
	Listed    int    `json:"listed"`
	Confident int    `json:"confident"`
}

// Evaluate measures the stand-ins, each set's miRNAs and lncRNAs apart, and how many RNAs get a list.
// No RNA's annotations enter support, so none need be held out.
func Evaluate(ctx context.Context, data *source.Dataset, in *method.Input, proteins labels.Set, sets []Set, seed uint64) (*Results, error) {
	standIns, err := StandIns(ctx, data, in, proteins, seed)
	if err != nil {
		return nil, err
	}
	nodes := in.RNAs()
	rnas, err := in.Evidence.Associate(ctx, in.Kinds, nodes)
	if err != nil {
		return nil, err
	}
	scorer := support.Learn(in.Ontology, proteins.CarriedBy(in.Ontology, method.MinProteins), data.Annotations, in.Network, rnas)
	profiles, err := scorer.Profiles(ctx, rnas)
	if err != nil {
		return nil, err
	}
	results := &Results{Figures: []support.Figure{standIns}}
	for _, set := range sets {
		for _, kind := range []naming.Kind{naming.MiRNA, naming.LncRNA} {
			if cases := slices.DeleteFunc(slices.Clone(set.Cases), func(c Case) bool { return in.Kinds[c.Node] != kind }); len(cases) > 0 {
				results.Figures = append(results.Figures, Measure(in.Ontology, set.Name+", "+kind.String()+"s", cases, scorer.Levels, func(i int) support.Summary {
					at, _ := slices.BinarySearch(nodes, cases[i].Node)
					return profiles[at].Summary
				}))
			}
		}
	}

	count := func(group string, profiles []support.Profile, member func(i int) bool) {
		l := Lists{Group: group}
		for i, p := range profiles {
			if !member(i) {
				continue
			}
			if l.RNAs++; len(p.Predictions) > 0 {
				if l.Listed++; scorer.Levels.Confidence(p.Predictions[0].Support, p.Chance) >= support.Medium {
					l.Confident++
				}
			}
		}
		results.Lists = append(results.Lists, l)
	}
	expressed := reaching(data, 5)
	count("miRNAs with 3 strong targets", profiles, func(i int) bool { return strongTargets(rnas[i]) >= 3 })
	count("lncRNAs that reach 5 TPM", profiles, func(i int) bool { return rnas[i].Kind == naming.LncRNA && expressed[nodes[i]] })
	count("all RNAs", profiles, func(int) bool { return true })
	profiles, err = scorer.Profiles(ctx, Shuffle(rnas, in.Kinds, seed))
	count("all RNAs, evidence shuffled", profiles, func(int) bool { return true })
	return results, err
}

// strongTargets counts a miRNA's own, which have full weight.
func strongTargets(rna support.RNA) (count int) {
	for _, a := range rna.Associations {
		for _, p := range a.Proteins {
			if a.Kind == support.ValidatedTargets && p.Weight == 1 {
				count++
			}
		}
	}
	return count
}

// reaching returns the nodes whose expression reaches a level in any sample.
func reaching(data *source.Dataset, level float32) map[naming.Node]bool {
	nodes := map[naming.Node]bool{}
	for _, m := range source.All[*expression.Matrix](data) {
		for i, node := range m.Nodes {
			nodes[node] = nodes[node] || slices.Max(m.Row(i)) >= level
		}
	}
	return nodes
}
