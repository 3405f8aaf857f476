// Package check finds out, without training, whether a set of sources can be trained on.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/network"
	"rnago/internal/data/provenance"
	"rnago/internal/evidence/registry"
	"rnago/internal/method"
)

// blocks says what fills each block of the network.
var blocks = []struct {
	block      network.Block
	name, from string
}{
	{network.ProteinProtein, "protein-protein", "STRING or another table of protein pairs"},
	{network.MiRNAProtein, "miRNA-protein", "miRTarBase or another table of targets"},
	{network.LncRNAProtein, "lncRNA-protein", "gene expression, ENCORI or NPInter"},
	{network.LncRNAMiRNA, "lncRNA-miRNA", "ENCORI or NPInter"},
	{network.MiRNAMiRNA, "miRNA-miRNA", "miRNA expression"},
	{network.LncRNALncRNA, "lncRNA-lncRNA", "gene expression"},
}

// Check reads the sources and builds their network as training does, and writes what it found.
// It returns the sources' reports, and the error at which training would stop. An empty block is pointed out but is no error.
func Check(ctx context.Context, sourcesYAML string, out io.Writer) ([]provenance.Report, error) {
	data, err := registry.Load(ctx, sourcesYAML)
	if err != nil {
		return nil, err
	}
	_, net, err := registry.Gather(ctx, data, network.DefaultOptions())
	if err != nil {
		return nil, err
	}
	if err := provenance.WriteSummary(out, data.Reports); err != nil {
		return nil, err
	}
	linked := make([]bool, len(data.Kinds))
	for _, edge := range net.Edges {
		linked[edge.A], linked[edge.B] = true, true
	}
	curated := labels.New(data.Ontology, data.Annotations).Filter(func(node naming.Node) bool { return linked[node] })

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	writeNodes(table, data.Kinds, linked, curated)
	writeBlocks(table, net)
	terms, untrainable := method.TrainableTerms(data.Ontology, curated.OfKind(data.Kinds, naming.Protein))
	if untrainable == nil {
		fmt.Fprintf(table, "\nGO %s: %d terms have enough proteins to be learned. These sources can be trained on.\n", data.Ontology.Release(), len(terms))
	}
	return data.Reports, errors.Join(table.Flush(), untrainable)
}

func writeNodes(table io.Writer, kinds []naming.Kind, linked []bool, curated labels.Set) {
	var named, withEdges [naming.MiRNA + 1]int
	for node, kind := range kinds {
		if named[kind]++; linked[node] {
			withEdges[kind]++
		}
	}
	fmt.Fprint(table, "\nKIND\tNAMED\tWITH EDGES\tWITH EDGES AND TERMS\n")
	for kind := range naming.MiRNA + 1 {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", kind, named[kind], withEdges[kind], len(curated.OfKind(kinds, kind)))
	}
}

func writeBlocks(table io.Writer, net *network.Network) {
	fmt.Fprint(table, "\nBLOCK\tEDGES\n")
	for _, b := range blocks {
		if edges := net.Count(b.block); edges > 0 {
			fmt.Fprintf(table, "%s\t%d\n", b.name, edges)
		} else {
			fmt.Fprintf(table, "%s\t0 (EMPTY: it comes from %s)\n", b.name, b.from)
		}
	}
}
