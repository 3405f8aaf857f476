package source

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/table"
	"rnago/internal/progress"
	"rnago/ontology"
)

// A loader holds what the readers of all files share.
type loader struct {
	*manifest
	stage    progress.Stage
	ontology *ontology.DAG
	names    *naming.Catalog
	// byFullName gives the HGNC id of a lncRNA's full name, in lower case.
	byFullName map[string]string
}

// Load reads a sources.yaml and every file that it lists. It fails on the first file that
// is damaged, is not in its stated format, or has next to no row that can be used.
func Load(ctx context.Context, sourcesYAML string) (*Dataset, error) {
	m, err := readManifest(sourcesYAML)
	if err != nil {
		return nil, err
	}
	size, err := m.totalSize()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sourcesYAML, err)
	}
	l := &loader{manifest: m, stage: progress.Begin(ctx, "Reading sources", size)}
	defer l.stage.End()

	var nameJobs, dataJobs []*job
	for _, e := range m.entries {
		if j := newJob(l, e); e.format.section == namesSection {
			nameJobs = append(nameJobs, j)
		} else {
			dataJobs = append(dataJobs, j)
		}
	}
	ontologyJob := newJob(l, entry{File: m.ontologyFile, Format: "obo"})
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return l.readOntology(groupCtx, ontologyJob) })
	group.Go(func() error { return l.readNames(groupCtx, nameJobs) })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := runAll(ctx, dataJobs); err != nil {
		return nil, err
	}
	return l.assemble(slices.Concat([]*job{ontologyJob}, nameJobs, dataJobs)), nil
}

// totalSize returns the bytes of all files, so that a missing one is found before any is read.
func (m *manifest) totalSize() (int, error) {
	files := []string{m.ontologyFile}
	for _, e := range m.entries {
		files = append(files, e.File, e.Info, e.Aliases)
	}
	total := 0
	for _, file := range files {
		if file == "" {
			continue
		}
		info, err := os.Stat(m.path(file))
		if err != nil {
			return 0, err
		}
		total += int(info.Size())
	}
	return total, nil
}

func runAll(ctx context.Context, jobs []*job) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		group.Go(func() error { return j.run(ctx) })
	}
	return group.Wait()
}

func (l *loader) readOntology(ctx context.Context, j *job) error {
	return j.open(ctx, func(r io.Reader) (err error) {
		if l.ontology, err = parseOntology(r, j.File); err == nil {
			j.report.Read, j.report.Used = l.ontology.Len(), l.ontology.Len()
		}
		return err
	})
}

// ReadOntology reads an OBO file, plain or compressed.
func ReadOntology(path string) (*ontology.DAG, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return parseOntology(file, path)
}

func parseOntology(r io.Reader, name string) (*ontology.DAG, error) {
	text, err := table.Text(r, table.Options{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer text.Close()
	dag, err := ontology.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return dag, nil
}

func (l *loader) readNames(ctx context.Context, jobs []*job) error {
	if err := runAll(ctx, jobs); err != nil {
		return err
	}
	l.joinNames(jobs)
	return nil
}

func (l *loader) joinNames(jobs []*job) {
	var tables naming.Tables
	var sequences []naming.Sequence
	l.byFullName = map[string]string{}
	for _, j := range jobs {
		tables.Append(j.tables)
		sequences = append(sequences, j.sequences...)
		for _, lncRNA := range j.fullNames {
			if _, shared := l.byFullName[lncRNA.name]; shared {
				lncRNA.id = ""
			}
			l.byFullName[lncRNA.name] = lncRNA.id
		}
		j.found = found{}
	}
	l.names = naming.Build(tables).WithSequences(sequences)
}

func (l *loader) assemble(jobs []*job) *Dataset {
	d := &Dataset{Ontology: l.ontology, Kinds: l.names.Kinds()}
	var sequences []naming.Sequence
	var annotations []annotation
	for _, j := range jobs {
		d.Reports = append(append(d.Reports, j.report), j.sideReports...)
		annotations = mergeSorted(annotations, j.annotations)
		d.Interactions = mergeSorted(d.Interactions, j.interactions)
		if j.expression != nil {
			d.Expression = append(d.Expression, *j.expression)
		}
		if j.coexpression != nil {
			d.Coexpression = append(d.Coexpression, j.coexpression)
		}
		sequences = append(sequences, j.sequences...)
		j.found = found{}
	}
	for _, a := range annotations {
		d.Annotations = append(d.Annotations, labels.Annotation(a))
	}
	d.Names = l.names.WithSequences(sequences)
	return d
}
