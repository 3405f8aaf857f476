package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
)

// querySpecies is the cell of the column query_species: the species of the ids that a row answers for.
func querySpecies(counterparts ...*rnagov1.Counterpart) cell {
	var species []string
	for _, c := range counterparts {
		if c != nil && !slices.Contains(species, c.GetSpecies()) {
			species = append(species, c.GetSpecies())
		}
	}
	return text(cmp.Or(strings.Join(species, " "), "human"))
}

// counterpart writes a line after a lead-in if the id was of another species.
func (s *sheet) counterpart(lead string, c *rnagov1.Counterpart) {
	if c != nil {
		s.line(lead + c.GetMessage())
	}
}

// counterparts sums up a list's ids of other species.
func (s *sheet) counterparts(all []*rnagov1.Counterpart) {
	if len(all) > 0 {
		s.line(fmt.Sprintf("Species: %d ids (%s) were tested as their human counterparts, such as %s for %s; --format json lists them",
			len(all), querySpecies(all...), strings.Join(all[0].GetRnas(), " and "), all[0].GetId()))
	}
}
