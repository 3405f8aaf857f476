package source

import (
	"cmp"
	"regexp"
	"strings"

	"rnago/internal/data/genome"
	"rnago/internal/data/naming"
	"rnago/internal/data/table"
)

var miRBaseAccession = regexp.MustCompile(`^MI(MAT)?\d+`)

func isHumanMiRNA(name string) bool { return strings.HasPrefix(name, "hsa-") }

func readMiRBaseGFF(f *File) error {
	return f.Each(func(row table.Row) (Reason, error) {
		if err := f.NeedCells(row, gffAttributes+1); err != nil {
			return Used, err
		}
		// A second copy in the genome has an ID such as MIMAT0027618_1.
		tags := genome.Attributes(row.Cells[gffAttributes])
		entry := naming.MiRBaseEntry{
			Accession: miRBaseAccession.FindString(cmp.Or(tags.Get("Alias"), tags.Get("ID"))),
			Name:      tags.Get("Name"),
			Precursor: miRBaseAccession.FindString(tags.Get("Derives_from")),
		}
		switch {
		case entry.Accession == "" || entry.Name == "":
			return MissingName, nil
		case !isHumanMiRNA(entry.Name):
			return OtherSpecies, nil
		}
		f.Record(entry.Accession, entry.Name)
		f.tables.MiRNAs = append(f.tables.MiRNAs, entry)
		return Used, nil
	})
}

// readMiRBaseAliases reads rows of an accession and its names, each ended by a semicolon.
func readMiRBaseAliases(f *File) error {
	return f.Each(func(row table.Row) (Reason, error) {
		accession, reason := miRBaseAccession.FindString(row.Cell(0)), OtherSpecies
		if accession == "" {
			return MissingName, nil
		}
		for name := range strings.SplitSeq(strings.Join(row.Cells[1:], ";"), ";") {
			if isHumanMiRNA(name) || naming.IsRodentMiRNA(name) {
				f.tables.EarlierMiRNAs = append(f.tables.EarlierMiRNAs, naming.MiRBaseEntry{Accession: accession, Name: name})
				f.Record(accession, name)
				reason = Used
			}
		}
		return reason, nil
	})
}

// readMiRBaseFamilies reads miFam.dat: an AC line opens a family, and each MI line is a member.
func readMiRBaseFamilies(f *File) error {
	families, family := &f.tables.Families, ""
	return f.Each(func(row table.Row) (Reason, error) {
		switch {
		case row.Cell(0) == "AC":
			*families, family = append(*families, nil), value(row, 1)
			return NotNeeded, nil
		case row.Cell(0) != "MI" || len(*families) == 0:
			return NotNeeded, nil
		case !isHumanMiRNA(row.Cell(2)):
			return OtherSpecies, nil
		}
		f.Record(row.Cell(1), family)
		members := &(*families)[len(*families)-1]
		*members = append(*members, row.Cell(1))
		return Used, nil
	})
}

// readRNAcentral reads one of RNAcentral's id mappings, which have no header.
func readRNAcentral(f *File) error {
	const urs, database, id, taxon, gene = 0, 1, 2, 3, 5
	return f.Each(func(row table.Row) (Reason, error) {
		if err := f.NeedCells(row, taxon+1); err != nil {
			return Used, err
		}
		of := row.Cells[id]
		switch from := strings.ToUpper(row.Cells[database]); {
		case !strings.HasPrefix(row.Cells[urs], "URS"):
			return MissingName, nil
		case IsForeign(row.Cells[taxon]):
			return OtherSpecies, nil
		case from == "ENSEMBL" || strings.HasSuffix(from, "GENCODE"): // the id is a transcript's
			of = row.Cell(gene)
		case from != "MIRBASE" && from != "HGNC":
			return NotNeeded, nil
		}
		f.refer(value(row, urs), strings.Clone(of), naming.ByRNAcentral)
		return Used, nil
	})
}

// readMiRBaseMatures reads mature.fa, whose headers give a name and an accession.
func readMiRBaseMatures(f *File) error {
	var m naming.Mature
	return f.Each(func(row table.Row) (Reason, error) {
		fields := strings.Fields(strings.Join(row.Cells, " "))
		if len(fields) > 0 && strings.HasPrefix(fields[0], ">") {
			if len(fields) < 2 || !strings.HasPrefix(fields[1], "MIMAT") {
				return Used, f.Table.Errorf(row.Line, "a header of mature.fa must give a name and a MIMAT accession")
			}
			m = naming.Mature{Name: strings.Clone(fields[0][1:]), Accession: strings.Clone(fields[1])}
			return NotNeeded, nil
		}
		if m.Name == "" {
			return NotNeeded, nil
		}
		mature := m
		m = naming.Mature{}
		if !isHumanMiRNA(mature.Name) && !naming.IsRodentMiRNA(mature.Name) {
			return OtherSpecies, nil
		}
		sequence, ok := naming.ParseSequence(strings.Join(fields, ""))
		if !ok {
			return Used, f.Table.Errorf(row.Line, "%.40q is not the whole sequence of a mature miRNA", strings.Join(fields, ""))
		}
		mature.Sequence = naming.Sequence(strings.Clone(string(sequence)))
		f.Record(mature.Accession, string(sequence))
		f.tables.Matures = append(f.tables.Matures, mature)
		return Used, nil
	})
}
