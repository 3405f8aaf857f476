// Package provenance records which files a model was trained from and what became of their rows.
package provenance

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// A Reason says why rows were dropped.
type Reason string

// A Report says what became of one source's rows. Read is Used plus all of Dropped.
type Report struct {
	File    string         `json:"file"`
	Format  string         `json:"format"`
	SHA256  string         `json:"sha256"`
	Read    int            `json:"read"`
	Used    int            `json:"used"`
	Dropped map[Reason]int `json:"dropped,omitempty"`
	// Dated is set if the source gives the dates of its annotations.
	Dated bool     `json:"dated,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// Records is empty if the format samples none.
	Records Sketch `json:"records,omitempty"`
}

// Reasons returns the reasons for which rows were dropped, the commonest first.
func (r *Report) Reasons() []Reason {
	return slices.SortedFunc(maps.Keys(r.Dropped), func(a, b Reason) int {
		return cmp.Or(r.Dropped[b]-r.Dropped[a], cmp.Compare(a, b))
	})
}

// WriteSummary writes a table of the rows read, used and dropped, and why.
func WriteSummary(w io.Writer, reports []Report) error {
	var text, notes strings.Builder
	text.WriteString("SOURCE\tFORMAT\tREAD\tUSED\tDROPPED\tWHY\n")
	for _, r := range reports {
		lead := fmt.Sprintf("%s\t%s\t%d\t%d", r.File, r.Format, r.Read, r.Used)
		if len(r.Dropped) == 0 {
			fmt.Fprintf(&text, "%s\t0\t-\n", lead)
		}
		for _, reason := range r.Reasons() {
			fmt.Fprintf(&text, "%s\t%d\t%s\n", lead, r.Dropped[reason], reason)
			lead = "\t\t\t"
		}
		for _, note := range r.Notes {
			fmt.Fprintf(&notes, "%s: %s\n", r.File, note)
		}
	}
	if notes.Len() > 0 {
		text.WriteString("\n" + notes.String())
	}
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(columns, text.String()); err != nil {
		return err
	}
	return columns.Flush()
}
