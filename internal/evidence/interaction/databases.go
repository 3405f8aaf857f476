package interaction

import (
	"regexp"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/data/table"
)

func readMiRTarBase(f *reader) error {
	at, err := f.Columns(table.Column{"miRNA"}, table.Column{"Target Gene"}, table.Column{"Support Type"})
	if err != nil {
		return err
	}
	entrez := f.Table.Index(table.Column{"Target Gene (Entrez ID)", "Target Gene (Entrez Gene ID)"})
	species := f.Indexes(speciesColumns...)
	allStrong := strings.EqualFold(f.Key("evidence"), "strong") // then a row that gives no support type is strong too
	reference, papers := f.Table.Index(table.Column{"References (PMID)", "References", "PMID"}), citations{}
	err = f.each(func(row table.Row) (source.Reason, error) {
		support := strings.ToLower(row.Cell(at[2]))
		switch {
		case hasForeign(row, species):
			return source.OtherSpecies, nil
		case strings.HasPrefix(support, "non"):
			return NonFunctional, nil
		}
		miRNA := f.OfKind(f.Resolve(row.Cell(at[0])), naming.MiRNA)
		strong := strings.HasPrefix(support, "functional") && !strings.Contains(support, "weak") || allStrong && table.IsMissing(support)
		target := f.ResolveAny(row.Cell(entrez), row.Cell(at[1]))
		why := f.link(miRNA, target, 1, strong)
		if why == source.Used && strong {
			papers.add(f.pairs[len(f.pairs)-1], row.Cell(reference))
		}
		return why, nil
	})
	papers.count(f.pairs)
	return err
}

var (
	// NPInter joins a row's data sources with semicolons; any of these is an experiment.
	observed       = regexp.MustCompile(`(?i)literature|throughput|clip|encode|chirp|rise|seq`)
	predicted      = regexp.MustCompile(`(?i)predict|miranda|targetscan`)
	highThroughput = regexp.MustCompile(`(?i)clip|clash|seq|array|chip`)
)

func readNPInter(f *reader) error {
	at, err := f.Columns(table.Column{"ncName"}, table.Column{"tarName"}, table.Column{"organism"}, table.Column{"level"})
	if err != nil {
		return err
	}
	index := func(name string) int { return f.Table.Index(table.Column{name}) }
	name, target, organism, level := at[0], at[1], at[2], at[3]
	id, kind, targetID, targetKind := index("ncID"), index("ncType"), index("tarID"), index("tarType")
	class, experiment, origin := index("class"), index("experiment"), index("datasource")
	return f.each(func(row table.Row) (source.Reason, error) {
		from := row.Cell(origin)
		switch {
		case source.IsForeign(row.Cell(organism)):
			return source.OtherSpecies, nil
		case strings.HasSuffix(strings.ToUpper(row.Cell(level)), "DNA") || strings.EqualFold(row.Cell(class), "expression correlation"),
			predicted.MatchString(from) && !observed.MatchString(from):
			return NoBinding, nil
		case strings.EqualFold(row.Cell(kind), "circRNA") || strings.EqualFold(row.Cell(targetKind), "circRNA"): // named after their host genes
			return source.OtherGeneType, nil
		}
		// The names go first: a miRNA's id here is its precursor's.
		rna := f.OfKind(f.ResolveAny(row.Cell(name), row.Cell(id)), naming.LncRNA, naming.MiRNA)
		strong := strings.EqualFold(from, "Literature mining") && !highThroughput.MatchString(row.Cell(experiment))
		return f.link(rna, f.ResolveAny(row.Cell(target), row.Cell(targetID)), 1, strong), nil
	})
}

// readENCORI reads the targets of miRNAs or of RNA-binding proteins.
func readENCORI(f *reader) error {
	at, err := f.Columns(table.Column{"miRNAid", "miRNAname", "RBP"}, table.Column{"geneID", "geneName"})
	if err != nil {
		return err
	}
	names := f.Indexes(table.Column{"miRNAname"}, table.Column{"geneName"})
	return f.each(func(row table.Row) (source.Reason, error) {
		return f.link(f.ResolveAny(row.Cell(at[0]), row.Cell(names[0])), f.ResolveAny(row.Cell(at[1]), row.Cell(names[1])), 1, false), nil
	})
}
