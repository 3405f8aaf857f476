package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const maxIDColumns, maxIDCells = 100, 1000 // that the search looks at

var (
	idHeading = regexp.MustCompile(`^((gene|symbol|name|id|identifier|accession|query|feature|transcript|target|mirna|microrna|mir|` +
		`lncrna|lincrna|ncrna|rna|mature|precursor|ensembl|ensgene|hgnc|entrez|ncbi|mirbase|rnacentral|stable|external|version|row|list|x|v1)s?)+$`)
	rnaHeading    = regexp.MustCompile(`mir|microrna|ncrna|mature`)
	entrezHeading = regexp.MustCompile(`(?i)entrez|ncbi|^gene.?id$`)
	miRNAStart    = regexp.MustCompile(`(?i)^(hsa|mir|let)[^a-z]`)
)

func isIDHeading(cell string) bool { return idHeading.MatchString(PlainName(cell)) }

// isGene tells genes from the plain words, such as Up and stat, that are aliases of proteins.
func (t *IDTable) isGene(cell string) bool {
	rnas, known := t.genes[idIn(cell)]
	return known && !isIDHeading(cell) && (rnas != nil || cell == strings.ToUpper(cell) || strings.ContainsAny(cell, "0123456789"))
}

func (t *IDTable) find() (err error) {
	// A plain list needs no sample, so ids that trickle through a pipe are answered as they come.
	if first, _ := t.lines.peek(0); t.options.Column == "" && !strings.ContainsAny(first, "\t,;|") {
		if t.genes, err = t.options.Resolve([]string{trim(first)}); err != nil || t.isGene(trim(first)) {
			t.separator = oneColumn
			return err
		}
	}
	if t.fasta = t.options.Column == "" && t.startsAsFASTA(); t.fasta {
		return nil
	}
	rows := t.SampleWithHeader()
	number, notNumber := strconv.Atoi(t.options.Column)
	switch {
	case len(rows) == 0:
		return cmp.Or(t.readError(), fmt.Errorf("%s: the file holds no ids in its first %d lines", t.name, sampleLines))
	case t.options.Column != "" && notNumber != nil:
		t.Column, err = t.FindColumn(Column{t.options.Column})
		return err
	case notNumber == nil && (number < 1 || number > Width(rows)):
		return fmt.Errorf("%s: there is no column %d; the table has %d", t.name, number, Width(rows))
	}
	cells, rows := cellsToResolve(rows)
	if t.genes, err = t.options.Resolve(cells); err != nil {
		return err
	}
	if cells = rows[0].Cells; len(rows) == 1 && number == 0 && t.isGene(cells[0]) && (IsNumber(cells[0]) || !slices.ContainsFunc(cells, IsNumber)) {
		t.Column = -1
		return nil
	}
	if rows, err = t.skipToData(rows); err != nil || len(rows) == 0 {
		return cmp.Or(err, fmt.Errorf("%s: the table has no rows, only a header", t.name))
	}
	if t.firstLine, t.Column = rows[0].Line, max(number-1, 0); number == 0 && max(Width(rows), len(t.header)) > 1 {
		t.Column, err = t.choose(rows)
	}
	return err
}

// cellsToResolve returns the first rows' distinct cells, less numbers past the second column, and those rows.
func cellsToResolve(rows []Row) (cells []string, covered []Row) {
	for ; len(covered) < len(rows) && len(cells) <= maxIDCells-maxIDColumns; covered = rows[:len(covered)+1] {
		for column, cell := range rows[len(covered)].Cells {
			if (column < 2 || column < maxIDColumns && !IsNumber(cell)) && !slices.Contains(cells, idIn(cell)) {
				cells = append(cells, idIn(cell))
			}
		}
	}
	return cells, covered
}

// skipToData passes over what is plainly a title or a header; a misspelt first id is neither.
func (t *IDTable) skipToData(rows []Row) ([]Row, error) {
	header, titles, width := -1, 0, Width(rows)
	numbers := slices.ContainsFunc(rows[len(rows)-1].Cells, IsNumber)
	for i, row := range rows {
		first, data := row.Cell(0), false
		for column, cell := range row.Cells[:min(len(row.Cells), maxIDColumns)] {
			data = data || IsNumber(cell) || cell == "NA" || t.isGene(cell) && !IsNumeric(rows[i+1:], column) && (i > 0 || first != "")
		}
		full := row.Width() >= max(width-1, min(width, 2)) || hasRowNames(row, rows[i+1:])
		if full && (isIDHeading(first) || !data && slices.ContainsFunc(row.Cells, isIDHeading)) {
			return rows[i+1:], t.TakeHeader(row)
		} else if data {
			break
		} else if full && (numbers || header < 0 && row.Width() > 1) {
			header = i
		} else if i == titles && strings.Contains(first, " ") && !miRNAStart.MatchString(first) {
			titles++
		}
	}
	if header < 0 {
		return rows[titles%len(rows):], nil
	}
	return rows[header+1:], t.TakeHeader(rows[header])
}

// The reasons to take a column as the ids. Each outweighs those before it.
const (
	noClaim      = iota
	headedAsIDs  // such as gene_id
	holdsGenes   // as the top of a table of all genes does
	holdsRNAs    // even one
	headedAsRNAs // such as miRNA or lncRNA
)

// A candidate is a column with its claim, and how many of its cells name just one RNA.
type candidate struct{ column, claim, exact int }

func (t *IDTable) judge(rows []Row, column int) candidate {
	c, heading, genes, rnas := candidate{column: column}, t.Heading(column), map[string]bool{}, false
	for _, row := range rows {
		if id := idIn(row.Cell(column)); t.isGene(id) {
			if genes[id], rnas = true, rnas || t.genes[id] != nil; len(t.genes[id]) == 1 {
				c.exact++
			}
		}
	}
	switch mostlyGenes := 3*len(genes) > len(rows); {
	case isIDHeading(heading) && rnaHeading.MatchString(PlainName(heading)) && !t.options.Proteins:
		c.claim = headedAsRNAs
	case rnas || mostlyGenes && t.options.Proteins:
		c.claim = holdsRNAs
	case mostlyGenes:
		c.claim = holdsGenes
	case entrezHeading.MatchString(heading) || isIDHeading(heading) && !IsNumeric(rows, column):
		c.claim = headedAsIDs
	}
	return c
}

// choose returns the column with the best claim. Of columns that name the same RNAs, such as
// precursors and their arms, it takes the most exact; between others it does not choose.
func (t *IDTable) choose(rows []Row) (int, error) {
	var all []candidate
	for column := range min(max(Width(rows), len(t.header)), maxIDColumns) {
		if !IsNumeric(rows, column) || entrezHeading.MatchString(t.Heading(column)) {
			all = append(all, t.judge(rows, column))
		}
	}
	if all == nil { // there are only numbers: ids come first, or after row numbers
		all = append(all, t.judge(rows, firstAfterRowNumbers(rows)))
	}
	best := slices.MaxFunc(all, func(a, b candidate) int { return cmp.Or(a.claim-b.claim, a.exact-b.exact) })
	across := slices.DeleteFunc(slices.Clone(t.header), func(heading string) bool { return t.genes[heading] == nil })
	if len(across) > 1 && (best.claim < holdsRNAs || IsNumeric(rows, best.column)) {
		return 0, fmt.Errorf("%s: the ids, such as %.40q, run across the header; transpose the table", t.name, across[0])
	} else if best.claim == noClaim {
		return 0, fmt.Errorf("%s: no column holds known RNAs; if one holds ids, name it with --%scolumn", t.name, t.options.FlagPrefix)
	}
	chosen := best
	for _, c := range all {
		agreement := t.agreement(rows, best.column, c.column)
		alike := t.header != nil && isIDHeading("id"+t.Heading(best.column)+t.Heading(c.column))
		if agreement > 0 && c.exact > chosen.exact {
			chosen = c
		} else if c != best && c.claim == best.claim && (agreement < 0 || agreement == 0 && !alike) {
			return 0, fmt.Errorf("%s: columns %s and %s both hold ids; choose one with --%scolumn",
				t.name, t.Describe(min(best.column, c.column)), t.Describe(max(best.column, c.column)), t.options.FlagPrefix)
		}
	}
	return chosen.column, nil
}

// agreement is positive if two columns nearly always name the same RNA, and 0 if no row tells.
func (t *IDTable) agreement(rows []Row, a, b int) (balance int) {
	for _, row := range rows {
		x, y := idIn(row.Cell(a)), idIn(row.Cell(b))
		if slices.ContainsFunc(t.genes[x], func(rna string) bool { return slices.Contains(t.genes[y], rna) }) {
			balance++
		} else if t.isGene(x) && t.isGene(y) && len(t.genes[x])+len(t.genes[y]) > 0 {
			balance -= 4
		}
	}
	return balance
}
