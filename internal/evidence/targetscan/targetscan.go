// Package targetscan is the evidence of conserved seed matches: the targets that TargetScan predicts for each seed.
package targetscan

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
	"rnago/internal/evidence"
	"rnago/internal/evidence/neighbor"
	"rnago/internal/evidence/support"
)

// NoRepression is why a row is dropped whose score predicts no effect.
const NoRepression source.Reason = "no repression predicted"

// Kind is the [evidence.Kind].
type Kind struct{}

// Name implements [evidence.Kind].
func (Kind) Name() network.Origin { return "conserved target" }

// Formats implements [evidence.Kind].
func (Kind) Formats() []source.Format {
	return []source.Format{{Section: "interactions", Name: "targetscan", Read: readSummaryCounts}}
}

// Gather implements [evidence.Kind].
func (Kind) Gather(data *source.Dataset) evidence.Gathered {
	all := Targets{}
	for _, targets := range source.All[Targets](data) {
		for seed, proteins := range targets {
			for protein, weight := range proteins {
				all.add(seed, protein, weight)
			}
		}
	}
	return gathered{data, all}
}

// Targets gives each seed, nucleotides 2 to 8, its targets with their weights.
type Targets map[string]map[naming.Node]float32

// add keeps the greater weight, and reports whether the pair is new.
func (t Targets) add(seed string, protein naming.Node, weight float32) bool {
	if t[seed] == nil {
		t[strings.Clone(seed)] = map[naming.Node]float32{}
	}
	held := t[seed][protein]
	t[seed][protein] = max(held, weight)
	return held == 0
}

// Without implements [source.Table].
func (t Targets) Without(c source.Ablation) source.Table {
	kept := Targets{}
	for seed, proteins := range t {
		kept[seed] = maps.Clone(proteins)
		maps.DeleteFunc(kept[seed], func(protein naming.Node, _ float32) bool { return c.Node(protein) })
	}
	return kept
}

var seedPattern = regexp.MustCompile(`^[ACGU]{7}$`)

// readSummaryCounts reads TargetScan's Summary_Counts. A target's weight grows with its predicted repression.
func readSummaryCounts(f *source.File) error {
	const fullWeightAt = -0.6 // about the strongest twentieth
	at, err := f.Columns(table.Column{"Gene Symbol"}, table.Column{"miRNA family"},
		table.Column{"Cumulative weighted context++ score", "Total context++ score"})
	if err != nil {
		return err
	}
	species, targets := f.Table.Index(table.Column{"Species ID"}), Targets{}
	f.Add(targets)
	return f.Each(func(row table.Row) (source.Reason, error) {
		if source.IsForeign(row.Cell(species)) {
			return source.OtherSpecies, nil
		}
		seed := strings.ReplaceAll(strings.ToUpper(row.Cell(at[1])), "T", "U")
		if !seedPattern.MatchString(seed) {
			return source.Used, f.Table.Errorf(row.Line, "the miRNA family is %.40q; it must be a seed of seven letters, such as GAGGUAG", row.Cell(at[1]))
		}
		score, err := f.Table.Number(row, at[2])
		protein := f.OfKind(f.Resolve(row.Cell(at[0])), naming.Protein)
		switch {
		case err != nil || protein.Why != source.Used:
			return protein.Why, err
		case !(score < -1e-6):
			return NoRepression, nil
		case !targets.add(seed, protein.Node, float32(min(1, score/fullWeightAt))):
			return source.Repeated, nil
		}
		f.Record(seed, f.Names.Accession(protein.Node))
		return source.Used, nil
	})
}

type gathered struct {
	data    *source.Dataset
	targets Targets
}

// Edges returns none: a prediction is no interaction.
func (gathered) Edges(context.Context, network.Options) ([]network.Edge, error) { return nil, nil }

// Associate implements [evidence.Associator].
func (g gathered) Associate(_ context.Context, subjects []naming.Node) ([][]support.Association, error) {
	associations, genes := make([][]support.Association, len(subjects)), neighbor.MapOf(g.data)
	for i, node := range subjects {
		if weights := g.targets[g.data.Names.Seed(node)]; len(weights) > 0 {
			a := support.Association{Kind: support.PredictedTargets, Reliability: 1, Phrases: []string{"has conserved sites in"}}
			for _, protein := range slices.Sorted(maps.Keys(weights)) {
				a.Proteins = append(a.Proteins, support.Protein{Node: protein, Weight: weights[protein] / float32(sharing(genes, protein, weights))})
			}
			associations[i] = []support.Association{a}
		}
	}
	return associations, nil
}

// sharing counts the targets that lie on one stretch of a strand with this one, itself included.
// Such genes, as the nine of UGT1A, have one 3' UTR, so that one site is listed for each.
func sharing(genes *genome.Map, protein naming.Node, targets map[naming.Node]float32) int {
	count := 1
	for _, locus := range genes.Of(protein) {
		for other := range genes.Near(locus, 0) {
			if other.Node != protein && other.Strand == locus.Strand && targets[other.Node] > 0 {
				count++
			}
		}
	}
	return count
}
