package interaction

import (
	"fmt"
	"slices"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/source"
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

type stringKeys struct {
	Info, Aliases string
	MinScore      float64 `yaml:"min_score"`
	TextMining    bool    `yaml:"text_mining"`
}

func checkSTRING(e source.Entry) error {
	var keys stringKeys
	err := e.Decode(&keys)
	if !(keys.MinScore >= 0 && keys.MinScore <= fullScore) {
		return e.Errorf("min_score is %v; it must be from 0 to %d", keys.MinScore, fullScore)
	}
	return err
}

func readSTRING(f *reader) error {
	keys := stringKeys{TextMining: true}
	if err := f.Decode(&keys); err != nil {
		return err
	}
	at, err := f.Columns(table.Column{"protein1", "node1"}, table.Column{"protein2", "node2"}, table.Column{"combined_score", "score"})
	if err != nil {
		return err
	}
	channels := slices.DeleteFunc(f.Indexes(stringChannels...), func(column int) bool { return column < 0 })
	if !keys.TextMining && len(channels) == 0 {
		return fmt.Errorf("%s: text_mining: false needs the scores of each channel, which are in protein.links.detailed", f.Path)
	}
	if err := readProteinNames(f.File); err != nil {
		return err
	}
	minScore := keys.MinScore/scaleOf(keys.MinScore) - 1e-9
	return f.each(func(row table.Row) (source.Reason, error) {
		if isForeignProtein(row.Cell(at[0])) || isForeignProtein(row.Cell(at[1])) {
			return source.OtherSpecies, nil
		}
		score, err := f.Table.Number(row, at[2])
		if err != nil || !(score >= 0 && score <= fullScore) {
			return BadWeight, err
		}
		scale := scaleOf(score)
		if keys.TextMining {
			score /= scale
		} else if score, err = combine(f.File, row, channels, scale); score == 0 {
			return TextMined, err
		}
		if score < minScore {
			return BelowScore, nil
		}
		a, b := f.Resolve(row.Cell(at[0])), f.Resolve(row.Cell(at[1]))
		return f.link(f.OfKind(a, naming.Protein), f.OfKind(b, naming.Protein), score, false), nil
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
func combine(f *source.File, row table.Row, channels []int, scale float64) (float64, error) {
	unsupported := 1.0
	for _, column := range channels {
		score, err := f.Table.Number(row, column)
		if err != nil {
			return 0, err
		}
		if score /= scale; score > stringPrior {
			unsupported *= (1 - min(score, 1)) / (1 - stringPrior)
		}
	}
	if unsupported == 1 {
		return 0, nil
	}
	return 1 - unsupported*(1-stringPrior), nil
}

// A proteinName is a node for one of STRING's ids. A lower rank is more reliable.
type proteinName struct {
	source.Resolution
	rank int
}

// readProteinNames defines STRING's ids from the entry's info and aliases files.
func readProteinNames(f *source.File) error {
	names := map[string]proteinName{}
	for _, key := range []string{"info", "aliases"} {
		read := func(side *source.File) error { return readProteinNameTable(side, names) }
		if err := f.ReadSide(key, source.Format{Name: "string-" + key, Read: read}); err != nil {
			return err
		}
	}
	for id, name := range names {
		f.Define(id, name.Resolution)
	}
	if sample := f.Table.Sample(); len(names) == 0 && len(sample) > 0 && strings.Contains(sample[0].Cell(0), ".ENSP") {
		return fmt.Errorf("%s: its ids, such as %.40q, need STRING's protein.info or protein.aliases file; name it with the key info or aliases", f.Path, sample[0].Cell(0))
	}
	return nil
}

func readProteinNameTable(f *source.File, names map[string]proteinName) error {
	at, err := f.Columns(table.Column{"string_protein_id", "protein_external_id"}, table.Column{"preferred_name", "alias"})
	if err != nil {
		return err
	}
	origin := f.Table.Index(table.Column{"source"})
	return f.Each(func(row table.Row) (source.Reason, error) {
		id, name := row.Cell(at[0]), row.Cell(at[1])
		rank := rankAlias(name, row.Cell(origin))
		switch {
		case isForeignProtein(id):
			return source.OtherSpecies, nil
		case rank < 0:
			return source.NotNeeded, nil
		}
		r := f.OfKind(f.Resolve(name), naming.Protein)
		switch held, ok := names[id]; {
		case r.Why != source.Used:
		case !ok || rank < held.rank:
			names[strings.Clone(id)] = proteinName{r, rank}
		case rank == held.rank && held.Node != r.Node:
			names[id] = proteinName{source.Resolution{Why: source.AmbiguousName}, rank}
		}
		return r.Why, nil
	})
}

// rankAlias ranks a name of a protein by how reliably it names the gene, or returns -1 for one to pass over.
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
