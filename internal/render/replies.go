package render

import (
	"fmt"
	"io"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
)

// Explanations writes the reasons for support and a score as a table, TSV or JSON.
func Explanations(w io.Writer, format Format, reply *rnagov1.ExplainPredictionResponse) error {
	return write(w, format, reply, func(s *sheet) {
		if format == Table {
			s.line("Model " + reply.GetModelVersion())
			s.counterpart("Species: ", reply.GetCounterpart())
			for _, e := range reply.GetExplanations() {
				explanationTable(s, e)
			}
			return
		}
		s.header("rna term score via contributor accession role effect model_version query_species " + supportColumns)
		for _, e := range reply.GetExplanations() {
			t := e.GetTerm()
			row := func(contributor ...cell) {
				start := []cell{text(e.GetRna().GetName()), text(t.GetId()), significant(t.GetScore(), 4), text(e.GetVia().GetId())}
				s.row(appendSupport(append(append(start, contributor...), text(reply.GetModelVersion()), querySpecies(reply.GetCounterpart())), t)...)
			}
			for _, c := range e.GetContributors() {
				row(text(c.GetName()), text(c.GetAccession()), roles[c.GetRole()], significant(c.GetEffect(), 4))
			}
			if len(e.GetContributors()) == 0 && t.GetSupport() > 0 {
				row("", "", "", "0")
			}
		}
	})
}

func explanationTable(s *sheet, e *rnagov1.Explanation) {
	s.line("")
	s.line(describeRNA(e.GetRna()))
	contextLines(s, e.GetRna(), e.GetContext(), e.GetEvidence())
	t := e.GetTerm()
	if t == nil {
		return
	}
	s.row(withMark(text(fmt.Sprintf("%s %s", t.GetId(), t.GetName())), t))
	if t.GetConfidence() != rnagov1.Confidence_CONFIDENCE_UNSPECIFIED {
		s.line(fmt.Sprintf("Support %.1f, %s confidence", t.GetSupport(), confidences[t.GetConfidence()]))
	} else if e.GetContext() != "" && t.GetAspect() == rnagov1.Aspect_ASPECT_BIOLOGICAL_PROCESS {
		s.line("No support: the RNA's own evidence does not point to this term")
	}
	for _, r := range t.GetReasons() {
		s.line("  " + r.GetText())
	}
	s.line(fmt.Sprintf("Score %.3f; typical with as much evidence %.3f; base rate %s", t.GetScore(), e.GetTypicalScore(), roughBaseRate(t)))
	if via := e.GetVia(); via != nil {
		s.line(fmt.Sprintf("The score is that of its descendant %s %s", via.GetId(), via.GetName()))
	}
	if len(e.GetContributors()) > 0 {
		s.header("contributor role log-odds")
	}
	for _, c := range e.GetContributors() {
		s.row(text(c.GetName()), roles[c.GetRole()], cell(fmt.Sprintf("%+.3f", c.GetEffect())))
	}
}

// Resolutions writes what names stand for as a table, TSV or JSON, with a row for each RNA or failure.
func Resolutions(w io.Writer, format Format, reply *rnagov1.ResolveNamesResponse) error {
	return write(w, format, reply, func(s *sheet) {
		s.header("query rna accession kind matched_by problem candidates query_species")
		for _, r := range reply.GetResolutions() {
			for _, rna := range r.GetRnas() {
				s.row(text(r.GetId()), text(rna.GetName()), text(rna.GetAccession()), kinds[rna.GetKind()], text(r.GetMatchedBy()), "", "", querySpecies(r.GetCounterpart()))
			}
			if u := r.GetUnresolved(); u != nil {
				s.row(text(r.GetId()), "", "", "", "", text(u.GetReason()), text(strings.Join(u.GetCandidates(), " ")), "")
			}
		}
	})
}

// Model writes the description of a model as a table or JSON.
func Model(w io.Writer, format Format, m *rnagov1.Model) error {
	return write(w, format, m, func(s *sheet) {
		yes := map[bool]cell{true: "yes", false: "no"}
		s.row("Version", text(m.GetVersion()))
		s.row("Method", text(fmt.Sprintf("%s, seed %d", m.GetMethod(), m.GetSeed())))
		s.row("Trained", text(m.GetCreateTime().AsTime().Format(time.RFC3339)))
		s.row("GO release", text(m.GetGoRelease()))
		s.row("Holds", text(fmt.Sprintf("%d miRNAs, %d lncRNAs, %d proteins, %d terms", m.GetMirnaCount(), m.GetLncrnaCount(), m.GetProteinCount(), m.GetTermCount())))
		s.row("Support", yes[m.GetHasSupport()])
		s.row("Source tables", yes[m.GetHasSourceTables()])
		s.row("Quantized", yes[m.GetQuantized()])
		if len(m.GetFigures()) > 0 {
			s.line("")
			s.header("benchmark method cases fmax interval term_auc matched_auc")
		}
		for _, f := range m.GetFigures() {
			s.row(text(f.GetBenchmark()), text(f.GetMethod()), integer(f.GetCases()), decimal(f.GetFmax(), 3),
				decimal(f.GetFmaxLow(), 3)+"-"+decimal(f.GetFmaxHigh(), 3), auc(f.GetTermAuc()), auc(f.GetMatchedAuc()))
		}
		if len(m.GetRoleFigures()) > 0 {
			s.line("")
			s.header("benchmark confidence cases hit_at_5 chance")
		}
		for _, f := range m.GetRoleFigures() {
			s.row(text(f.GetBenchmark()), text(f.GetConfidence()), integer(f.GetCases()), decimal(f.GetHit(), 3), decimal(f.GetChance(), 3))
		}
		s.line("")
		s.header("source format read used sha256")
		for _, f := range m.GetSources() {
			s.row(text(f.GetFile()), text(f.GetFormat()), integer(f.GetRowsRead()), integer(f.GetRowsUsed()), text(fmt.Sprintf("%.12s", f.GetSha256())))
		}
	})
}

// Listing writes a reply as JSON or as the given rows, below the names of their columns, with spaces between.
func Listing(w io.Writer, format Format, reply proto.Message, header string, rows [][]string) error {
	return write(w, format, reply, func(s *sheet) {
		s.header(header)
		for _, row := range rows {
			cells := make([]cell, len(row))
			for i, value := range row {
				cells[i] = text(value)
			}
			s.row(cells...)
		}
	})
}

// auc is a dash where a benchmark had too few cases to give one.
func auc(value float64) cell {
	if value > 0 {
		return decimal(value, 3)
	}
	return "-"
}
