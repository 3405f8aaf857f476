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
	"rnago/ontology"
)

// A Set is a benchmark of RNAs with known roles.
type Set struct {
	Name  string
	Cases []Case
}

// Results say how good the short lists are.
type Results struct {
	Figures []support.Figure `json:"figures"`
	// TermFigures have the same benchmarks, and count single terms.
	TermFigures []support.Figure `json:"term_figures"`
	// Lists has each group of RNAs with its true evidence, and then all of them with that shuffled.
	Lists []Lists `json:"lists"`
}

func (r *Results) add(dag *ontology.DAG, benchmark string, listed []Listed) {
	if len(listed) > 0 {
		r.Figures, r.TermFigures = append(r.Figures, Measure(dag, benchmark, listed)), append(r.TermFigures, MeasureTerms(dag, benchmark, listed))
	}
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
	standIns, err := newStandIns(ctx, data, in, proteins, seed, 0)
	if err != nil {
		return nil, err
	}
	listed, err := standIns.list(ctx)
	if err != nil {
		return nil, err
	}
	results := new(Results)
	results.add(in.Ontology, StandIn, listed)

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
	for _, set := range sets {
		for _, kind := range []naming.Kind{naming.MiRNA, naming.LncRNA} {
			var listed []Listed
			for _, c := range set.Cases {
				if at, _ := slices.BinarySearch(nodes, c.Node); in.Kinds[c.Node] == kind {
					listed = append(listed, List(c, profiles[at].Summary, scorer.Levels))
				}
			}
			results.add(in.Ontology, set.Name+", "+kind.String()+"s", listed)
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
	count("miRNAs with 3 strong targets", profiles, func(i int) bool { return rnas[i].Kind == naming.MiRNA && len(rnas[i].OwnTargets().Proteins) >= 3 })
	count("lncRNAs that reach 5 TPM", profiles, func(i int) bool { return rnas[i].Kind == naming.LncRNA && expressed[nodes[i]] })
	count("all RNAs", profiles, func(int) bool { return true })
	profiles, err = scorer.Profiles(ctx, Shuffle(rnas, in.Kinds, seed))
	count("all RNAs, evidence shuffled", profiles, func(int) bool { return true })
	return results, err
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
