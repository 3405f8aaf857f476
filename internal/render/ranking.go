package render

import (
	"fmt"
	"io"

	rnagov1 "rnago/api/rnago/v1"
)

// Ranking writes the RNAs that most likely have a term as a table, TSV or JSON.
func Ranking(w io.Writer, format Format, reply *rnagov1.RankRNAsResponse) error {
	return write(w, format, reply, func(s *sheet) {
		if format == Table {
			rankingTable(s, reply)
			return
		}
		term := reply.GetTerm()
		s.header("rank rna accession kind term name " + scoreColumns + " " + evidenceColumns + " model_version basis " + supportColumns)
		for _, r := range reply.GetRnas() {
			rna, basis := r.GetRna(), cell("predicted")
			if r.GetKnown() != nil {
				basis = "known"
			}
			row := []cell{integer(r.GetRank()), text(rna.GetName()), text(rna.GetAccession()), kinds[rna.GetKind()], text(term.GetId()), text(term.GetName())}
			row = append(appendScore(row, r.GetTerm()), evidenceCells(r.GetEvidence())...)
			s.row(appendSupport(append(row, text(reply.GetModelVersion()), basis), r.GetTerm())...)
		}
	})
}

func rankingTable(s *sheet, reply *rnagov1.RankRNAsResponse) {
	term, byScore := reply.GetTerm(), reply.GetNotice() != ""
	s.line("Model " + reply.GetModelVersion())
	s.line(fmt.Sprintf("%s %s: %d of %d ranked RNAs", term.GetId(), term.GetName(), len(reply.GetRnas()), reply.GetTotalSize()))
	if byScore {
		s.line("Note: " + reply.GetNotice())
		s.header("rank rna kind score lift evidence")
	} else {
		s.line(numbersKey)
		s.header("rank rna kind support confidence score basis")
	}
	for _, r := range reply.GetRnas() {
		kind, t := r.GetRna().GetKind(), r.GetTerm()
		row := []cell{integer(r.GetRank()), text(r.GetRna().GetName()), kinds[kind]}
		var basis cell
		if byScore {
			row, basis = append(row, decimal(t.GetScore(), 3), roughLift(t)), withMark(text(Evidence(kind, r.GetEvidence())), t)
		} else {
			row, basis = append(row, decimal(t.GetSupport(), 1), confidences[t.GetConfidence()], roughScore(t)), text(Reasons(t))
		}
		if known := r.GetKnown(); known != nil {
			basis = text(fmt.Sprintf("known: %s (%s)", known.GetTerm().GetName(), describeRecord(known)))
		}
		s.row(append(row, basis)...)
	}
}
