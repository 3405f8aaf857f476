package client

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/data/table"
	"rnago/internal/evidence/expression"
)

// fewestProteins is the least that a matrix must hold for its best-correlated ones to be a selection.
const fewestProteins = expression.Similar

// assembled matches the ids that StringTie and Cufflinks give, which no model knows.
var assembled = regexp.MustCompile(`^(MSTRG|STRG|XLOC|TCONS)[._][\d.]+$`)

// A matrix is a user's expression table. Only its genes' ids are ever sent to the service.
type matrix struct {
	*expression.Own
	name     string
	labelled map[string][]int // rows, by each of their labels in upper case
	known    map[string][]int // rows, by the name of their lncRNA
	proteins map[string][]int // rows, by id
}

func readMatrix(ctx context.Context, service rnagov1.AnnotationServiceClient, file IDList) (*matrix, error) {
	m := &matrix{labelled: map[string][]int{}, known: map[string][]int{}, proteins: map[string][]int{}}
	rows, count := map[string][]int{}, 0
	file.Proteins = true
	err := file.Read(ctx, service, func(t *table.IDTable) (err error) {
		if m.name = t.Name(); t.Header() == nil {
			return fmt.Errorf("%s: the matrix has no header that names its samples", m.name)
		}
		m.Own, err = expression.ReadOwn(t.Reader, t.Column, func(row table.Row) {
			// A novel gene's name may stand in another column than the known genes' do.
			for _, label := range slices.Concat(row.Cells[:min(2, len(row.Cells))], []string{row.Cell(t.Column)}) {
				m.label(label, count)
			}
			if id := geneOf(row.Cell(t.Column)); id != "" {
				rows[id] = append(rows[id], count)
			}
			count++
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	resolutions, err := resolveAll(ctx, service, slices.Collect(maps.Keys(rows)))
	for id, r := range resolutions {
		if rnas := r.GetRnas(); len(rnas) == 1 {
			m.known[rnas[0].GetName()] = slices.Sorted(slices.Values(append(m.known[rnas[0].GetName()], rows[id]...)))
		} else if r.GetUnresolved().GetReason() == rnagov1.ReasonProteinCoding {
			m.proteins[id] = rows[id]
		}
	}
	if err == nil && len(m.proteins) < fewestProteins {
		err = fmt.Errorf("%s: %d rows are known protein-coding genes, and co-expression needs at least %d; give the matrix of all genes",
			m.name, len(m.proteins), fewestProteins)
	}
	return m, err
}

// label files a row under a cell, and under its parts if it is like StringTie's MSTRG.7|NEAT1.
func (m *matrix) label(cell string, row int) {
	for _, label := range append(strings.Split(cell, "|"), cell) {
		if key := strings.ToUpper(label); !table.IsNumber(label) && !slices.Contains(m.labelled[key][max(0, len(m.labelled[key])-1):], row) {
			m.labelled[strings.Clone(key)] = append(m.labelled[key], row)
		}
	}
}

// geneOf returns a row's id without an assembler's part.
func geneOf(cell string) string {
	return strings.Clone(strings.Join(slices.DeleteFunc(strings.Split(cell, "|"), assembled.MatchString), "|"))
}

// describe gives each request its co-expressed genes. One that the matrix says nothing of gets a Problem.
func (m *matrix) describe(ctx context.Context, rnas []NewRNA) error {
	ids := slices.Sorted(maps.Keys(m.proteins))
	proteins := make([][]int, len(ids))
	for i, id := range ids {
		proteins[i] = m.proteins[id]
	}
	var asked []*NewRNA
	var genes [][]int
	for i := range rnas {
		rna := &rnas[i]
		rows := m.labelled[strings.ToUpper(rna.Text)]
		if rows == nil {
			rows = m.known[rna.Request.GetId()]
		}
		if rows != nil {
			asked, genes = append(asked, rna), append(genes, rows)
		} else if rna.problem == nil {
			rna.problem = errors.New("it has no row in " + m.name)
		}
	}
	found, err := m.Correlate(ctx, genes, proteins)
	for i, c := range found {
		if len(c.Proteins) == 0 {
			asked[i].problem = errors.New("its expression does not vary in " + m.name)
		}
		for _, protein := range c.Proteins {
			asked[i].Request.Coexpressed = append(asked[i].Request.Coexpressed, ids[protein])
		}
		asked[i].Request.CoexpressionReliability = &c.Reliability
	}
	return err
}
