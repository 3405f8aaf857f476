package render

import (
	"fmt"
	"io"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render/enrichment"
)

// Enrichment writes the over-represented terms as a table, TSV or JSON.
func Enrichment(w io.Writer, format Format, reply *rnagov1.EnrichTermsResponse) error {
	return write(w, format, reply, func(s *sheet) {
		if format == Table {
			s.line("Model " + reply.GetModelVersion())
			s.counterparts(reply.GetCounterparts())
			for _, list := range enrichment.Lists(reply) {
				enrichmentTable(s, list, reply.GetBackgroundSize())
			}
			return
		}
		species := querySpecies(reply.GetCounterparts()...)
		s.header("term name aspect observed expected top_share p_value fdr rnas model_version query_species direction fold_enrichment similar_terms")
		for _, t := range reply.GetTerms() {
			var similar []string
			for _, other := range t.GetSimilar() {
				similar = append(similar, other.GetTerm().GetId()+" "+other.GetTerm().GetName())
			}
			s.row(text(t.GetTerm().GetId()), text(t.GetTerm().GetName()), aspects[t.GetTerm().GetAspect()].namespace,
				integer(t.GetObserved()), significant(t.GetExpected(), 4), significant(t.GetTopShare(), 4),
				significant(t.GetPValue(), 4), significant(t.GetFdr(), 4), text(strings.Join(t.GetRnas(), " ")), text(reply.GetModelVersion()),
				species, cell(enrichment.Direction(t.GetDirection())), significant(t.GetFoldEnrichment(), 4), text(strings.Join(similar, "|")))
		}
	})
}

func enrichmentTable(s *sheet, list enrichment.List, background int32) {
	const namesShown, similarShown = 4, 2
	s.line("")
	if list.GetSize() == 0 {
		s.line(list.Title())
		return
	}
	s.line(fmt.Sprintf("%s, counted as %d, against a background of %d", list.Title(), list.GetFamilies(), background))
	s.line(fmt.Sprintf("%d of %d terms are within the false discovery rate, not counting near-repeats", list.GetTotalSize(), list.GetTestedTerms()))
	if len(list.Terms) > 0 {
		s.header("term aspect observed expected fold p fdr name")
	}
	for _, t := range list.Terms {
		var under cell
		if t.GetPValue() <= rnagov1.LeastP {
			under = "<"
		}
		s.row(text(t.GetTerm().GetId()), aspects[t.GetTerm().GetAspect()].short, integer(t.GetObserved()), decimal(t.GetExpected(), 1),
			decimal(t.GetFoldEnrichment(), 1), under+significant(t.GetPValue(), 2), under+significant(t.GetFdr(), 2), text(t.GetTerm().GetName()))
		below := func(line string) { s.row("", "", "", "", "", "", "", "  "+text(line)) }
		below("in " + Some(t.GetRnas(), namesShown, ", "))
		var similar []string
		for _, other := range t.GetSimilar() {
			similar = append(similar, other.GetTerm().GetName())
		}
		if similar != nil {
			below("also " + Some(similar, similarShown, "; "))
		}
	}
}

// Some joins the first few names, and says if there are more.
func Some(names []string, few int, separator string) string {
	if len(names) <= few {
		return strings.Join(names, separator)
	}
	return strings.Join(names[:few], separator) + " and others"
}
