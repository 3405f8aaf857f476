package source

import (
	"fmt"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

const (
	fullScore = 1000
	// stringPrior is the probability that STRING gives two proteins without evidence.
	stringPrior = 0.041
)

// stringChannels are the columns of links.detailed and links.full, less text mining and homology.
var stringChannels = []table.Column{
	{"neighborhood", "neighborhood_on_chromosome"}, {"neighborhood_transferred"}, {"fusion", "gene_fusion"},
	{"cooccurence", "cooccurrence", "phylogenetic_cooccurrence"}, {"coexpression"}, {"coexpression_transferred"},
	{"experimental", "experiments", "experimentally_determined_interaction"}, {"experiments_transferred"},
	{"database", "database_annotated"}, {"database_transferred"},
}

func readSTRING(j *job) error {
	at, err := j.columns(table.Column{"protein1", "node1"}, table.Column{"protein2", "node2"}, table.Column{"combined_score", "score"})
	if err != nil {
		return err
	}
	channels := slices.DeleteFunc(j.indexes(stringChannels...), func(column int) bool { return column < 0 })
	if !j.TextMining && len(channels) == 0 {
		return fmt.Errorf("%s: text_mining: false needs the scores of each channel, which are in protein.links.detailed", j.File)
	}
	if err := j.readProteinNames(); err != nil {
		return err
	}
	minScore := j.MinScore/scaleOf(j.MinScore) - 1e-9
	return j.eachLink(func(row table.Row) (Reason, error) {
		if isForeignProtein(row.Cell(at[0])) || isForeignProtein(row.Cell(at[1])) {
			return OtherSpecies, nil
		}
		score, err := j.table.Number(row, at[2])
		if err != nil || !(score >= 0 && score <= fullScore) {
			return BadWeight, err
		}
		scale := scaleOf(score)
		if j.TextMining {
			score /= scale
		} else if score, err = j.combine(row, channels, scale); score == 0 {
			return TextMined, err
		}
		if score < minScore {
			return BelowScore, nil
		}
		a, b := j.resolve(row.Cell(at[0])), j.resolve(row.Cell(at[1]))
		return j.link(j.ofKind(a, naming.Protein), j.ofKind(b, naming.Protein), score, false), nil
	})
}

// isForeignProtein reports whether an id starts with a taxon other than 9606.
func isForeignProtein(id string) bool {
	if strings.HasPrefix(id, "9606.") {
		return false
	}
	taxon, rest, _ := strings.Cut(id, ".")
	return len(rest) > 1 && taxon != "" && strings.Trim(taxon, "0123456789") == ""
}

// scaleOf tells a combined score out of 1000, as in STRING's downloads, from one out of 1, as on its site.
func scaleOf(score float64) float64 {
	if score > 1 {
		return fullScore
	}
	return 1
}

// combine returns STRING's combined score over the channels, or 0 if none has evidence: each
// loses the prior, they combine as independent, and the prior is added once.
func (j *job) combine(row table.Row, channels []int, scale float64) (float64, error) {
	doubt := 1.0
	for _, column := range channels {
		score, err := j.table.Number(row, column)
		if err != nil {
			return 0, err
		}
		if score /= scale; score > stringPrior {
			doubt *= (1 - min(score, 1)) / (1 - stringPrior)
		}
	}
	if doubt == 1 {
		return 0, nil
	}
	return 1 - doubt*(1-stringPrior), nil
}

// A proteinName is a node for one of STRING's ids. A lower rank is a surer way to it.
type proteinName struct {
	resolution
	rank int
}

// readProteinNames teaches the job STRING's ids from the entry's info and aliases files.
func (j *job) readProteinNames() error {
	names := map[string]proteinName{}
	for _, e := range []entry{{File: j.Info, Format: "string-info"}, {File: j.Aliases, Format: "string-aliases"}} {
		if e.File == "" {
			continue
		}
		e.format.read = func(side *job) error { return readProteinNameTable(side, names) }
		side := newJob(j.loader, e)
		if err := side.run(j.ctx); err != nil {
			return err
		}
		j.sideReports = append(j.sideReports, side.report)
	}
	for id, name := range names {
		j.resolved[id] = name.resolution
	}
	if sample := j.table.Sample(); len(names) == 0 && len(sample) > 0 && strings.Contains(sample[0].Cell(0), ".ENSP") {
		return fmt.Errorf("%s: its ids, such as %.40q, need STRING's protein.info or protein.aliases file; name it with the key info or aliases", j.File, sample[0].Cell(0))
	}
	return nil
}

func readProteinNameTable(j *job, names map[string]proteinName) error {
	at, err := j.columns(table.Column{"string_protein_id", "protein_external_id"}, table.Column{"preferred_name", "alias"})
	if err != nil {
		return err
	}
	origin := j.table.Index(table.Column{"source"})
	return j.each(func(row table.Row) (Reason, error) {
		id, name := row.Cell(at[0]), row.Cell(at[1])
		rank := rankAlias(name, row.Cell(origin))
		switch {
		case isForeignProtein(id):
			return OtherSpecies, nil
		case rank < 0:
			return NotNeeded, nil
		}
		r := j.ofKind(j.resolve(name), naming.Protein)
		switch held, ok := names[id]; {
		case r.why != used:
		case !ok || rank < held.rank:
			names[strings.Clone(id)] = proteinName{r, rank}
		case rank == held.rank && held.node != r.node:
			names[id] = proteinName{resolution{why: AmbiguousName}, rank}
		}
		return r.why, nil
	})
}

// rankAlias ranks a name of a protein by how surely it names the gene, or returns -1 for one to pass over.
func rankAlias(name, origin string) int {
	switch {
	case origin == "": // the preferred name in protein.info
		return 2
	case strings.HasPrefix(name, "ENSG0"):
		return 0
	case strings.HasPrefix(name, "HGNC:"):
		return 1
	case origin == "Ensembl_HGNC" || origin == "Ensembl_HGNC_symbol" || origin == "BioMart_HUGO":
		return 3
	}
	return -1
}
