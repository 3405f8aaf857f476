package source

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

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
	Names    *naming.Catalog
	// byFullName gives the HGNC id of a lncRNA's full name, in lower case.
	byFullName map[string]string
}

// Load reads a sources.yaml and every file that it lists: names, annotations, and evidence in the given
// formats. It fails on the first file that is damaged, is not in its stated format, or has next to no row that can be used.
func Load(ctx context.Context, sourcesYAML string, evidence ...Format) (*Dataset, error) {
	m, err := readManifest(sourcesYAML, slices.Concat(builtinFormats, evidence))
	if err != nil {
		return nil, err
	}
	size, err := m.totalSize()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", sourcesYAML, err)
	}
	l := &loader{manifest: m, stage: progress.Begin(ctx, "Reading sources", size)}
	defer l.stage.End()

	var nameFiles, dataFiles []*File
	for _, e := range m.entries {
		if f := newFile(l, e); e.format.Section == namesSection {
			nameFiles = append(nameFiles, f)
		} else {
			dataFiles = append(dataFiles, f)
		}
	}
	ontologyFile := newFile(l, Entry{Path: m.ontologyFile, Format: "obo"})
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return l.readOntology(groupCtx, ontologyFile) })
	group.Go(func() error { return l.readNames(groupCtx, nameFiles) })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := runAll(ctx, dataFiles); err != nil {
		return nil, err
	}
	data := l.assemble(slices.Concat([]*File{ontologyFile}, nameFiles, dataFiles))
	// The methods estimate rates within GO's three aspects, and replies name no other.
	for _, a := range data.Annotations {
		if aspect := l.ontology.Aspect(a.Term); aspect > ontology.CellularComponent {
			return nil, fmt.Errorf("%s: the annotated term %s is in the namespace %.40q, not in biological_process, molecular_function or cellular_component",
				m.ontologyFile, l.ontology.ID(a.Term), l.ontology.AspectName(aspect))
		}
	}
	return data, nil
}

// totalSize returns the bytes of all files, so that a missing one is found before any is read.
func (m *manifest) totalSize() (int, error) {
	files := []string{m.ontologyFile}
	for _, e := range m.entries {
		files = append(files, e.Path)
		for _, key := range e.format.SideFiles {
			files = append(files, e.Key(key))
		}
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

func runAll(ctx context.Context, files []*File) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range files {
		group.Go(func() error { return f.run(ctx) })
	}
	return group.Wait()
}

func (l *loader) readOntology(ctx context.Context, f *File) error {
	return f.open(ctx, func(r io.Reader) (err error) {
		if l.ontology, err = parseOntology(r, f.Path); err != nil {
			return err
		}
		f.report.Read, f.report.Used = l.ontology.Len(), l.ontology.Len()
		for term := range ontology.Term(l.ontology.Len()) {
			f.Record(l.ontology.ID(term), l.ontology.Name(term))
		}
		return nil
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

func (l *loader) readNames(ctx context.Context, files []*File) error {
	if err := runAll(ctx, files); err != nil {
		return err
	}
	var tables naming.Tables
	l.byFullName = map[string]string{}
	for _, f := range files {
		tables.Append(f.tables)
		for _, lncRNA := range f.fullNames {
			if _, shared := l.byFullName[lncRNA.name]; shared {
				lncRNA.id = ""
			}
			l.byFullName[lncRNA.name] = lncRNA.id
		}
		f.found = found{}
	}
	l.Names = naming.Build(tables)
	return nil
}

func (l *loader) assemble(files []*File) *Dataset {
	d := &Dataset{Ontology: l.ontology, Kinds: l.Names.Kinds()}
	var references []naming.Reference
	for _, f := range files {
		d.Reports = append(append(d.Reports, f.report), f.sideReports...)
		d.Annotations = Merge(d.Annotations, f.annotations)
		d.Tables = append(d.Tables, f.evidence...)
		references = append(references, f.tables.References...)
	}
	d.Names = l.Names.With(references)
	return d
}
