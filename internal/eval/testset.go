package eval

import (
	"fmt"

	"rnago/internal/data/labels"
	"rnago/internal/data/naming"
	"rnago/internal/data/source"
	"rnago/internal/eval/cafa"
	"rnago/ontology"
)

// A TestSet is a user's own truth about some RNAs.
type TestSet struct {
	labels labels.Set
	notes  []string // on the rows that were left out
}

// ReadTestSet reads a table of RNA, term pairs.
func ReadTestSet(path string, data *source.Dataset) (*TestSet, error) {
	direct := make(map[naming.Node][]ontology.Term)
	unresolved := make(map[string]error) // spares a search for near matches in each row of a name
	notes, err := cafa.Read(path, data.Ontology, cafa.Truth, func(row cafa.Row) error {
		if err := unresolved[row.Target]; err != nil {
			return err
		}
		match, err := data.Names.Resolve(row.Target)
		if err == nil && len(match.Nodes) > 1 {
			err = fmt.Errorf("%q does not say which arm", row.Target)
		}
		if err != nil {
			unresolved[row.Target] = err
			return err
		}
		direct[match.Nodes[0]] = append(direct[match.Nodes[0]], row.Term)
		return nil
	})
	if err != nil {
		return nil, err
	}
	set := &TestSet{labels.FromTerms(data.Ontology, direct), notes}
	if len(set.labels) == 0 {
		return nil, fmt.Errorf("%s has only root terms", path)
	}
	return set, nil
}
