package train

import (
	"context"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/evidence/neighbor"
	"rnago/internal/evidence/support"
	"rnago/internal/method"
	"rnago/internal/model"
	"rnago/internal/progress"
	"rnago/ontology"
)

// measureSupport returns the sections that hold every RNA's support for the scored terms, and the genes' places.
func measureSupport(ctx context.Context, data *source.Dataset, in *method.Input, scored *ontology.Subset) (model.Sections, error) {
	stage := progress.Begin(ctx, "support", 2)
	defer stage.End()
	nodes := in.RNAs()
	rnas, err := in.Evidence.Associate(ctx, in.Kinds, nodes)
	if err != nil {
		return nil, err
	}
	stage.Add(1)
	scorer := support.Learn(in.Ontology, scored.Terms(), data.Annotations, in.Network, rnas)

	rows := make([]support.RNA, 2*len(in.Kinds))
	for i, node := range nodes {
		rows[node] = rnas[i]
	}
	addSeedFamilies(rows, data.Names)
	profiles, err := scorer.Profiles(ctx, rows)
	if err != nil {
		return nil, err
	}
	stage.Add(1)
	sections := model.Sections{}
	if genes := neighbor.MapOf(data); len(genes.Genes()) > 0 {
		sections.Add(model.Genome.Name, genes.Append(nil))
	}
	return sections, sections.AddSupport(scorer, profiles)
}

// addSeedFamilies fills in a row for each seed that has targets. It takes the
// target evidence, and nothing else, of the member whose own targets weigh most.
func addSeedFamilies(rows []support.RNA, names *naming.Catalog) {
	type member struct {
		node    naming.Node
		targets []support.Association
		weight  float32
	}
	best := map[string]member{}
	for node := range naming.Node(names.Len()) {
		if names.Kind(node) != naming.MiRNA || names.Seed(node) == "" {
			continue
		}
		m := member{node: node, targets: rows[node].Targets()}
		for i, a := range m.targets {
			if a.Kind == support.ValidatedTargets {
				m.targets[i].Phrases = slices.Repeat([]string{"its seed family targets"}, len(a.Phrases))
			}
			for _, p := range a.Proteins {
				m.weight += p.Weight
			}
		}
		if m.weight > best[names.Seed(node)].weight {
			best[names.Seed(node)] = m
		}
	}
	for seed, m := range best {
		m.targets[0].Context = "has the seed " + seed + " of " + names.Name(m.node) + "; only that family's targets are used"
		rows[names.Len()+int(m.node)] = support.RNA{Kind: naming.MiRNA, Associations: m.targets}
	}
}
