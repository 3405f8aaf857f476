package role

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"rnago/internal/data/naming"
	"rnago/internal/data/table"
	"rnago/ontology"
)

// ReadCases reads a table with the columns rna and themes, of which the second holds GO ids. A theme that
// the ontology lacks is passed over, since releases differ. An RNA that the catalog lacks is an error.
func ReadCases(path string, dag *ontology.DAG, names *naming.Catalog) (cases []Case, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	t, err := table.NewReader(file, path, table.Options{})
	if err != nil {
		return nil, err
	}
	defer t.Close()
	rna, themes := table.Column{"rna"}, table.Column{"themes"}
	if err := t.FindHeader(rna, themes); err != nil {
		return nil, err
	}
	for row, err := range t.Rows() {
		if err != nil {
			return nil, err
		}
		match, err := names.Resolve(row.Cell(t.Index(rna)))
		if err == nil && len(match.Nodes) > 1 {
			err = errors.New("the name stands for both arms of a hairpin; give one")
		}
		if err != nil {
			return nil, t.Errorf(row.Line, "%v", err)
		}
		c := Case{Node: match.Nodes[0]}
		for _, id := range strings.FieldsFunc(strings.ToUpper(row.Cell(t.Index(themes))), func(r rune) bool { return strings.ContainsRune(" ,;|", r) }) {
			if !strings.HasPrefix(id, "GO:") {
				return nil, t.Errorf(row.Line, "the theme %.40q is no GO id", id)
			}
			if term, err := dag.Lookup(id); err == nil {
				c.Themes = append(c.Themes, term)
			}
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: the table has no rows", path)
	}
	return cases, nil
}
