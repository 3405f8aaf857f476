package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rnago/internal/data/provenance"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
	"rnago/internal/evidence/registry"
	"rnago/ontology"
)

const annotationSources = `ontology: go.obo
names: [{file: hgnc, format: hgnc}]
annotations: [{file: gene2go, format: gene2go}]
`

// compareOntology gives both sides unpacked files. Only goatools reads annotations, so
// the peer's time for both is that of its reader and the fastest ontology loader.
func compareOntology(ctx context.Context, r *harness) ([]row, error) {
	if err := unpackSources(r, map[string]string{"obo": "go.obo", "hgnc": "hgnc", "gene2go": "gene2go"}); err != nil {
		return nil, err
	}
	sources := filepath.Join(r.dir, "annotations.yaml")
	if err := os.WriteFile(sources, []byte(annotationSources), 0o600); err != nil {
		return nil, err
	}
	var data *source.Dataset
	ontologyTime, ontologyErr := fastest(3, func() error {
		_, err := source.ReadOntology(filepath.Join(r.dir, "go.obo"))
		return err
	})
	bothTime, bothErr := fastest(3, func() (err error) {
		data, err = registry.Load(ctx, sources)
		return err
	})
	var peer struct {
		Ontology              map[string]float64
		Annotations           float64
		Terms, Links, Curated int
	}
	if err := errors.Join(ontologyErr, bothErr, r.python(ctx, "ontology.py", &peer)); err != nil {
		return nil, err
	}

	loaders := slices.Sorted(maps.Keys(peer.Ontology))
	best := loaders[0]
	for _, loader := range loaders {
		fmt.Fprintf(r.out, "%s loads the ontology in %s\n", loader, brief(seconds(peer.Ontology[loader])))
		if peer.Ontology[loader] < peer.Ontology[best] {
			best = loader
		}
	}
	links := 0
	for t := range ontology.Term(data.Ontology.Len()) {
		links += len(data.Ontology.Parents(t))
	}
	report := data.Reports[len(data.Reports)-1]
	curated := report.Read
	for _, reason := range []source.Reason{source.OtherSpecies, source.Uncurated, source.Negated, source.ObsoleteTerm, source.UnknownTerm} {
		curated -= report.Dropped[reason]
	}
	return []row{{
		work: "Loading the ontology and annotations", peer: strings.Join(slices.Compact([]string{best, "goatools"}), " and "), target: 5,
		ours: bothTime, theirs: seconds(peer.Ontology[best] + peer.Annotations),
		quality:     fmt.Sprintf("%d curated rows (peer %d); rnago also reads HGNC and resolves the genes", curated, peer.Curated),
		equallyGood: curated == peer.Curated,
	}, {
		work: "Loading the ontology alone", peer: best, target: 5,
		ours: ontologyTime, theirs: seconds(peer.Ontology[best]),
		quality:     fmt.Sprintf("%d terms and %d links (goatools %d and %d)", data.Ontology.Len(), links, peer.Terms, peer.Links),
		equallyGood: data.Ontology.Len() == peer.Terms && links == peer.Links,
	}}, nil
}

// unpackSources writes the first source of each format to the scratch folder, under the given name.
func unpackSources(r *harness, nameByFormat map[string]string) error {
	data, err := r.dataset()
	if err != nil {
		return err
	}
	for format, name := range nameByFormat {
		i := slices.IndexFunc(data.Reports, func(report provenance.Report) bool { return report.Format == format })
		if i < 0 {
			return fmt.Errorf("%s lists no file in the format %s", r.sources, format)
		}
		if err := unpackFile(filepath.Join(filepath.Dir(r.sources), data.Reports[i].File), filepath.Join(r.dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func unpackFile(from, to string) error {
	packed, err := os.Open(from)
	if err != nil {
		return err
	}
	defer packed.Close()
	text, err := table.Text(packed, table.Options{})
	if err != nil {
		return err
	}
	defer text.Close()
	content, err := io.ReadAll(text)
	return errors.Join(err, os.WriteFile(to, content, 0o600))
}
