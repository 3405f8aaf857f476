package source

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

// link records an interaction, unless an end or the weight is of no use.
func (j *job) link(a, b resolution, weight float64, strong bool) Reason {
	switch narrow := float32(weight); {
	case a.why != used || b.why != used:
		return cmp.Or(a.why, b.why)
	case a.node == b.node:
		return SelfPair
	case !(narrow >= 0 && narrow <= math.MaxFloat32):
		return BadWeight
	case narrow == 0:
		return ZeroWeight
	}
	j.interactions = append(roomy(j.interactions), Interaction{min(a.node, b.node), max(a.node, b.node), float32(weight), strong})
	return used
}

// eachLink is each for a file of interactions; it leaves every pair once.
func (j *job) eachLink(use func(table.Row) (Reason, error)) error {
	if err := j.each(use); err != nil {
		return err
	}
	j.interactions = sortUnique(j.interactions, j.names.Len())
	j.countRepeats(len(j.interactions))
	return nil
}

var speciesColumns = []table.Column{
	{"species", "organism", "tax_id", "taxon", "taxon_id"}, {"Species (miRNA)"}, {"Species (Target Gene)"},
}

func hasForeign(row table.Row, columns []int) bool {
	for _, column := range columns {
		if column >= 0 && isForeign(row.Cell(column)) {
			return true
		}
	}
	return false
}

// readPairTable reads a table whose entry names its columns. Weights above 1 are scaled down together.
func readPairTable(j *job) error {
	required := []table.Column{{j.From}, {j.To}}
	if j.Weight != "" {
		required = append(required, table.Column{j.Weight})
	}
	at, err := j.columns(required...)
	if err != nil {
		return err
	}
	species := j.indexes(speciesColumns...)
	err = j.eachLink(func(row table.Row) (_ Reason, err error) {
		if hasForeign(row, species) {
			return OtherSpecies, nil
		}
		weight := 1.0
		if j.Weight != "" {
			if weight, err = j.table.Number(row, at[2]); err != nil {
				return used, err
			}
		}
		return j.link(j.resolve(row.Cell(at[0])), j.resolve(row.Cell(at[1])), weight, j.Evidence == "strong"), nil
	})
	j.scaleWeights()
	return err
}

func (j *job) scaleWeights() {
	var largest float32
	for _, pair := range j.interactions {
		largest = max(largest, pair.Weight)
	}
	if largest > 1 {
		j.note("weights were divided by the largest, %g", largest)
		for i := range j.interactions {
			j.interactions[i].Weight = max(j.interactions[i].Weight/largest, math.SmallestNonzeroFloat32)
		}
	}
}

func readCoexpression(j *job) error {
	err := readPairTable(j)
	j.coexpression = make([]Pair, len(j.interactions))
	for i, pair := range j.interactions {
		j.coexpression[i] = Pair{pair.A, pair.B, pair.Weight}
	}
	j.interactions = nil
	return err
}

func readMiRTarBase(j *job) error {
	at, err := j.columns(table.Column{"miRNA"}, table.Column{"Target Gene"}, table.Column{"Support Type"})
	if err != nil {
		return err
	}
	entrez := j.table.Index(table.Column{"Target Gene (Entrez ID)", "Target Gene (Entrez Gene ID)"})
	species := j.indexes(speciesColumns...)
	return j.eachLink(func(row table.Row) (Reason, error) {
		support := strings.ToLower(row.Cell(at[2]))
		switch {
		case hasForeign(row, species):
			return OtherSpecies, nil
		case strings.HasPrefix(support, "non"):
			return NonFunctional, nil
		}
		miRNA := j.ofKind(j.resolve(row.Cell(at[0])), naming.MiRNA)
		strong := strings.HasPrefix(support, "functional") && !strings.Contains(support, "weak")
		return j.link(miRNA, j.resolveAny(row.Cell(entrez), row.Cell(at[1])), 1, strong), nil
	})
}

var (
	// NPInter joins a row's data sources with semicolons; any of these is an experiment.
	observed       = regexp.MustCompile(`(?i)literature|throughput|clip|encode|chirp|rise|seq`)
	predicted      = regexp.MustCompile(`(?i)predict|miranda|targetscan`)
	highThroughput = regexp.MustCompile(`(?i)clip|clash|seq|array|chip`)
)

func readNPInter(j *job) error {
	at, err := j.columns(table.Column{"ncName"}, table.Column{"tarName"}, table.Column{"organism"}, table.Column{"level"})
	if err != nil {
		return err
	}
	index := func(name string) int { return j.table.Index(table.Column{name}) }
	name, target, organism, level := at[0], at[1], at[2], at[3]
	id, kind, targetID, targetKind := index("ncID"), index("ncType"), index("tarID"), index("tarType")
	class, experiment, origin := index("class"), index("experiment"), index("datasource")
	return j.eachLink(func(row table.Row) (Reason, error) {
		from := row.Cell(origin)
		switch {
		case isForeign(row.Cell(organism)):
			return OtherSpecies, nil
		case strings.HasSuffix(strings.ToUpper(row.Cell(level)), "DNA") || strings.EqualFold(row.Cell(class), "expression correlation"),
			predicted.MatchString(from) && !observed.MatchString(from):
			return NoBinding, nil
		case strings.EqualFold(row.Cell(kind), "circRNA") || strings.EqualFold(row.Cell(targetKind), "circRNA"): // named after their host genes
			return OtherGeneType, nil
		}
		// The names go first: a miRNA's id here is its precursor's.
		rna := j.ofKind(j.resolveAny(row.Cell(name), row.Cell(id)), naming.LncRNA, naming.MiRNA)
		strong := strings.EqualFold(from, "Literature mining") && !highThroughput.MatchString(row.Cell(experiment))
		return j.link(rna, j.resolveAny(row.Cell(target), row.Cell(targetID)), 1, strong), nil
	})
}

// readENCORI reads the targets of miRNAs or of RNA-binding proteins.
func readENCORI(j *job) error {
	at, err := j.columns(table.Column{"miRNAid", "miRNAname", "RBP"}, table.Column{"geneID", "geneName"})
	if err != nil {
		return err
	}
	names := j.indexes(table.Column{"miRNAname"}, table.Column{"geneName"})
	return j.eachLink(func(row table.Row) (Reason, error) {
		return j.link(j.resolveAny(row.Cell(at[0]), row.Cell(names[0])), j.resolveAny(row.Cell(at[1]), row.Cell(names[1])), 1, false), nil
	})
}
