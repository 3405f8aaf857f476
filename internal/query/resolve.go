package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rnago/internal/data/naming"
)

// maxUnresolved is the most unresolved ids of one list that an answer names.
const maxUnresolved = 1000

// resolveList returns the distinct nodes of a list of ids, ascending, and the first ids that have none.
func (e *Engine) resolveList(ctx context.Context, ids []string, resolve func(*naming.Catalog, string) (naming.Match, error)) (nodes []naming.Node, failed []*naming.Error, err error) {
	names := e.model.Names
	for _, id := range ids {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		match, err := resolve(names, id)
		nodes = append(nodes, match.Nodes...)
		if cause, ok := errors.AsType[*naming.Error](err); ok && len(failed) < maxUnresolved {
			if failed = append(failed, cause); len(failed) == maxUnresolved {
				names = names.WithoutSuggestions() // further failures are not reported
			}
		}
	}
	return distinct(nodes), failed, nil
}

// noneUsable is the error for a list that leaves nothing to work with.
func noneUsable(list string, unresolved []*naming.Error) error {
	if len(unresolved) == 0 {
		return Invalid.errorf("%s holds nothing that the model has evidence for", list)
	}
	return Invalid.errorf("%s holds no usable id; the first to fail was %v", list, unresolved[0])
}

// distinct returns the nodes of the lists, ascending, each once.
func distinct(lists ...[]naming.Node) []naming.Node {
	nodes := slices.Concat(lists...)
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// A Counterpart says that an id of another species was answered through human RNAs.
type Counterpart struct {
	ID      string
	Species naming.Species
	RNAs    []string
	Basis   naming.Rule
}

// Counterpart describes a match, or returns nil if the id is human.
func (e *Engine) Counterpart(id string, match naming.Match) *Counterpart {
	if match.From == "" {
		return nil
	}
	return &Counterpart{id, match.From, e.names(match.Nodes), match.By}
}

func (c *Counterpart) String() string {
	human := strings.Join(c.RNAs, " and ")
	if c.Basis == naming.ByNamesake {
		return fmt.Sprintf("%q is written as a %s symbol; the answer is for human %s, which goes by that name but is not on record as its ortholog", c.ID, c.Species, human)
	}
	return fmt.Sprintf("%q is a %s RNA; the answer is for its human counterpart %s (%s), from human evidence", c.ID, c.Species, human, c.Basis)
}
