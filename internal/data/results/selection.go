package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"rnago/internal/data/table"
)

// A selection makes lists of a table's rows, and says how.
type selection struct {
	Options
	layout
	table *table.Reader
	rows  []row
	notes []string
}

func (s *selection) notef(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

func (s *selection) name(column int) string {
	if heading := s.table.Heading(column); heading != "" {
		return fmt.Sprintf("%.60s", heading)
	}
	return fmt.Sprintf("column %d", column+1)
}

func (s *selection) hasP() bool { return s.adjusted >= 0 || s.raw >= 0 }

// dropUntested leaves out the rows that lack a needed value. They could not have been found, so they are no background.
func (s *selection) dropUntested(p func(row) float64) error {
	all := len(s.rows)
	s.rows = slices.DeleteFunc(s.rows, func(r row) bool { return s.hasP() && math.IsNaN(p(r)) || s.change >= 0 && math.IsNaN(r.change) })
	if len(s.rows) == 0 {
		return fmt.Errorf("%s: every row lacks its p-value or its fold change", s.table.Name())
	} else if len(s.rows) < all {
		s.notef("Rows with a missing value (%d of %d) were left out.", all-len(s.rows), all)
	}
	return nil
}

// isFiltered reports whether the table holds only rows that passed some threshold already.
func (s *selection) isFiltered() bool {
	const laxestThreshold, twofold = 0.1, 1
	return !slices.ContainsFunc(s.rows, func(r row) bool {
		return r.adjusted > laxestThreshold && !(r.raw <= DefaultMaxP) || !s.hasP() && math.Abs(r.change) < twofold
	})
}

func (s *selection) all() *Lists {
	lists := &Lists{Background: s.Background, Ranked: s.Ranked}
	for _, r := range s.rows {
		lists.IDs = append(lists.IDs, r.id)
	}
	return lists
}

func (s *selection) threshold() (*Lists, error) {
	if err := s.dropUntested(func(r row) float64 { return r.adjusted }); err != nil {
		return nil, err
	}
	filtered := s.isFiltered()
	if !s.hasP() {
		s.MinChange = cmp.Or(s.MinChange, 1)
	}
	lists, changed, ownBackground := &Lists{Background: s.Background}, 0, !filtered && s.Background == nil
	for _, r := range s.rows {
		if (!s.hasP() || r.adjusted < s.MaxP || s.MaxP == 1) && (s.change < 0 || r.change != 0 && math.Abs(r.change) >= s.MinChange) {
			changed++
		} else if r.change = 0; !ownBackground {
			continue
		} else if s.change < 0 {
			lists.Background = append(lists.Background, r.id)
			continue
		}
		if lists.IDs = append(lists.IDs, r.id); s.change >= 0 {
			lists.Changes = append(lists.Changes, r.change)
		}
	}
	if changed == 0 && (s.change < 0 || !ownBackground) {
		return nil, fmt.Errorf("%s: no row has %s; see --padj and --ranked", s.table.Name(), s.rule())
	}
	if s.change < 0 {
		s.notef("Rows with %s (%d of %d) were tested as one list, since the table gives no fold change.", s.rule(), changed, len(s.rows))
	} else {
		s.notef("Rows with %s (%d of %d) were split into up and down by %s.", s.rule(), changed, len(s.rows), s.name(s.change))
	}
	if filtered && s.Background == nil {
		s.notef("The table holds only changed rows, so it could not serve as the background.")
	}
	lists.Method = strings.Join(s.notes, " ")
	return lists, nil
}

// rule returns the thresholds in words.
func (s *selection) rule() string {
	var parts []string
	if s.adjusted >= 0 {
		parts = append(parts, fmt.Sprintf("%s < %v", s.name(s.adjusted), s.MaxP))
	} else if s.raw >= 0 {
		parts = append(parts, fmt.Sprintf("%s < %v after Benjamini-Hochberg adjustment", s.name(s.raw), s.MaxP))
	}
	if s.MinChange > 0 {
		parts = append(parts, fmt.Sprintf("an absolute log2 fold change of at least %v", s.MinChange))
	}
	return strings.Join(parts, " and ")
}

// rank orders the rows by their fold change times -log10 of their p-value, so that neither
// a large change in a few reads nor a slight one in very many leads.
func (s *selection) rank() (*Lists, error) {
	column, p := s.raw, func(r row) float64 { return r.raw }
	if s.raw < 0 || s.PColumn != "" {
		column, p = s.adjusted, func(r row) float64 { return r.adjusted }
	}
	if err := s.dropUntested(p); err != nil {
		return nil, err
	}
	if s.hasP() && s.isFiltered() {
		s.notef("The table holds only changed rows, so the ranking compares them with each other alone.")
	}
	lists := &Lists{Background: s.Background, Ranked: true}
	switch {
	case s.change < 0:
		slices.SortStableFunc(s.rows, func(a, b row) int { return cmp.Compare(p(a), p(b)) })
		s.notef("All %d rows were ranked by %s, since the table gives no fold change.", len(s.rows), s.name(column))
	case s.hasP():
		s.notef("All %d rows were ranked by the log fold change (%s) times -log10(%s).", len(s.rows), s.name(s.change), s.name(column))
	default:
		s.notef("All %d rows were ranked by %s.", len(s.rows), s.name(s.change))
	}
	for _, r := range s.rows {
		if s.hasP() {
			r.change *= -math.Log10(max(p(r), 1e-300))
		}
		if lists.IDs = append(lists.IDs, r.id); s.change >= 0 {
			lists.Changes = append(lists.Changes, r.change)
		}
	}
	lists.Method = strings.Join(s.notes, " ")
	return lists, nil
}
