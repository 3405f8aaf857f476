package render

import (
	"fmt"
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
)

// A table shows so many known terms of an RNA, and so many references of each.
const maxKnownRows, maxReferences = 12, 2

// numbersKey keeps a reader from taking a score of <0.001 for a p-value.
const numbersKey = "Key: support reads like a z-score; score is the probability that curators would record the term, not a p-value"

// writeTable writes one RNA for a reader: what is known, its context, and then the predictions.
func (o *Annotations) writeTable(query string, response *rnagov1.AnnotateRNAResponse, a *rnagov1.Annotation) {
	s, rna := o.sheet, a.GetRna()
	if response.GetModelVersion() != o.version {
		o.version = response.GetModelVersion()
		s.line("Model " + o.version)
	}
	s.line("")
	if query == rna.GetName() {
		s.line(describeRNA(rna))
	} else {
		s.line(fmt.Sprintf("%s, matched to %q by %s", describeRNA(rna), query, response.GetMatchedBy()))
	}
	s.counterpart("Species: ", response.GetCounterpart())
	knownTable(s, a)
	contextLines(s, rna, a.GetContext(), a.GetEvidence())
	if a.GetNotice() != "" {
		s.line("Note: " + a.GetNotice())
	}
	switch terms := a.GetTerms(); {
	case len(terms) == 0:
	case BySupport(terms):
		predictionTable(s, terms)
		if !o.keyed {
			o.keyed = true
			s.line(numbersKey)
		}
	default:
		scoreTable(s, terms)
	}
}

func contextLines(s *sheet, rna *rnagov1.RNA, context string, evidence *rnagov1.Evidence) {
	if context != "" {
		s.line("Context: " + context)
	}
	s.line("Evidence: " + Evidence(rna.GetKind(), evidence))
}

func knownTable(s *sheet, a *rnagov1.Annotation) {
	known := a.GetKnown()
	if len(known) > 0 {
		s.line("Known:")
	} else if a.GetCurationAvailable() && a.GetRna().GetAccession() != "" {
		s.line("Known: nothing curated in GO")
	}
	for _, k := range known[:min(len(known), maxKnownRows)] {
		references := k.GetReferences()
		sources := slices.Concat(k.GetEvidenceCodes(), references[:min(len(references), maxReferences)])
		if more := len(references) - maxReferences; more > 0 {
			sources = append(sources, fmt.Sprintf("and %d more", more))
		}
		t := k.GetTerm()
		s.row("  "+text(t.GetId()), aspects[t.GetAspect()].short, text(fmt.Sprintf("%s (%s)", t.GetName(), strings.Join(sources, " "))))
	}
	if more := len(known) - maxKnownRows; more > 0 {
		s.line(fmt.Sprintf("  and %d more; --format tsv lists them all, with all their references", more))
	}
}

// predictionTable puts each term's reasons below its name.
func predictionTable(s *sheet, terms []*rnagov1.ScoredTerm) {
	s.line("Predicted:")
	s.row("  TERM", "SUPPORT", "CONFIDENCE", "SCORE", "NAME AND REASONS")
	for _, t := range terms {
		s.row("  "+text(t.GetId()), decimal(t.GetSupport(), 1), confidences[t.GetConfidence()], roughScore(t), withMark(text(t.GetName()), t))
		for _, r := range t.GetReasons() {
			s.row("", "", "", "", "  "+text(r.GetText()))
		}
	}
}

func scoreTable(s *sheet, terms []*rnagov1.ScoredTerm) {
	supported := slices.ContainsFunc(terms, func(t *rnagov1.ScoredTerm) bool { return t.GetSupport() > 0 })
	if supported {
		s.header("term aspect score base_rate lift support confidence name")
	} else {
		s.header("term aspect score base_rate lift name")
	}
	for _, t := range terms {
		row := []cell{text(t.GetId()), aspects[t.GetAspect()].short, decimal(t.GetScore(), 3), roughBaseRate(t), roughLift(t)}
		if supported {
			row = append(row, decimal(t.GetSupport(), 1), confidences[t.GetConfidence()])
		}
		s.row(append(row, withMark(text(t.GetName()), t))...)
	}
}
