package render

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	rnagov1 "rnago/api/rnago/v1"
)

// maxCuratedRows is how many curated annotations a table shows for an RNA.
const maxCuratedRows = 8

// Annotations writes the replies of a batch as they arrive.
type Annotations struct {
	format  Format
	sheet   *sheet
	date    time.Time
	started bool
	version string
	// written holds the RNAs so far, for the formats that cannot tell a repeat apart.
	written map[string]bool
}

// NewAnnotations returns a writer in any of the formats. GAF dates its rows now.
func NewAnnotations(w io.Writer, format Format, now time.Time) *Annotations {
	return &Annotations{format: format, sheet: newSheet(w, format), date: now, written: map[string]bool{}}
}

// Write writes one reply. Of errors only JSON has a record.
func (o *Annotations) Write(reply *rnagov1.StreamAnnotateRNAResponse) error {
	if o.format == JSON {
		return o.writeJSON(reply)
	}
	o.start()
	response := reply.GetResponse()
	if o.format == GAF {
		o.sheet.counterpart("!", response.GetCounterpart())
	}
	for _, a := range response.GetAnnotations() {
		switch o.format {
		case Table:
			o.writeTable(reply.GetId(), response, a)
		case TSV:
			o.writeTSV(reply.GetId(), response, a)
		case CAFA:
			o.writeCAFA(o.once(a))
		case GAF:
			o.writeGAF(o.once(a), response.GetModelVersion())
		}
	}
	return o.sheet.flush()
}

// Close ends the output.
func (o *Annotations) Close() error {
	o.start()
	if o.format == JSON {
		o.sheet.line("")
		o.sheet.line("]")
	}
	return o.sheet.flush()
}

func (o *Annotations) start() {
	if o.started {
		return
	}
	o.started = true
	switch o.format {
	case TSV:
		o.sheet.header("query rna term name aspect " + scoreColumns + " accession matched_by " + evidenceColumns + " model_version query_species")
	case JSON:
		_ = o.sheet.out.WriteByte('[')
	case GAF:
		o.writeGAFHeader()
	}
}

// once returns the annotation the first time that its RNA comes, and then nil.
func (o *Annotations) once(a *rnagov1.Annotation) *rnagov1.Annotation {
	if o.written[a.GetRna().GetName()] {
		return nil
	}
	o.written[a.GetRna().GetName()] = true
	return a
}

func (o *Annotations) writeJSON(reply *rnagov1.StreamAnnotateRNAResponse) error {
	encoded, err := compactJSON(reply)
	if err != nil {
		return err
	}
	if o.started {
		_ = o.sheet.out.WriteByte(',')
	}
	o.start()
	_ = o.sheet.out.WriteByte('\n')
	_, _ = o.sheet.out.Write(encoded)
	return o.sheet.flush()
}

func (o *Annotations) writeTSV(query string, response *rnagov1.AnnotateRNAResponse, a *rnagov1.Annotation) {
	row := []cell{text(query), text(a.GetRna().GetName())}
	end := slices.Concat([]cell{text(a.GetRna().GetAccession()), text(response.GetMatchedBy())},
		evidenceCells(a.GetEvidence()), []cell{text(response.GetModelVersion()), querySpecies(response.GetCounterpart())})
	for _, t := range a.GetTerms() {
		row = append(row[:2], text(t.GetId()), text(t.GetName()), aspects[t.GetAspect()].namespace)
		row = append(appendScore(row, t), end...)
		o.sheet.row(row...)
	}
}

func (o *Annotations) writeCAFA(a *rnagov1.Annotation) {
	name := identifier(a.GetRna().GetName())
	for _, t := range a.GetTerms() {
		if score := decimal(t.GetScore(), 4); score != "0.0000" { // CAFA allows no zero
			o.sheet.row(name, text(t.GetId()), score)
		}
	}
}

// identifier returns a name without spaces or bars, on which readers of CAFA and GAF files split.
func identifier(name string) cell {
	cleaned := strings.NewReplacer("|", " ", "!", " ").Replace(Printable(name))
	return text(strings.Join(strings.Fields(cleaned), "_"))
}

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
	s.line("Evidence: " + describeEvidence(rna.GetKind(), a.GetEvidence()))
	if a.GetNotice() != "" {
		s.line("Note: " + a.GetNotice())
	}
	if len(a.GetTerms()) > 0 {
		s.header("term aspect score base_rate lift name")
	}
	for _, t := range a.GetTerms() {
		s.row(text(t.GetId()), aspects[t.GetAspect()].short, decimal(t.GetScore(), 3), roughBaseRate(t),
			roughLift(t), withMark(text(t.GetName()), t))
	}
	if curated := a.GetCurated(); len(curated) > 0 {
		s.line("Already curated:")
		// The most specific terms come last.
		for _, c := range curated[max(0, len(curated)-maxCuratedRows):] {
			s.row(text(c.GetTerm().GetId()), aspects[c.GetTerm().GetAspect()].short, text(c.GetEvidenceCode()),
				text(c.GetReference()), text(c.GetTerm().GetName()))
		}
		if more := len(curated) - maxCuratedRows; more > 0 {
			s.line(fmt.Sprintf("and %d more; --format json lists them all", more))
		}
	}
}
