package render

import (
	"io"
	"slices"
	"strings"
	"time"

	rnagov1 "rnago/api/rnago/v1"
)

// Annotations writes the replies of a batch as they arrive.
type Annotations struct {
	format  Format
	sheet   *sheet
	date    time.Time
	started bool
	version string
	keyed   bool // the key to the numbers has been written
	// written holds the RNAs so far, for the formats that cannot tell a repeat apart.
	written map[string]bool

	// AllTerms says that the replies hold all terms. TSV then has no rows for known terms, since its other rows mark them.
	AllTerms bool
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
		o.sheet.header("query rna term name aspect " + scoreColumns + " accession matched_by " + evidenceColumns + " model_version query_species basis " + supportColumns + " context")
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
	context := text(a.GetContext())
	for _, k := range a.GetKnown() {
		if t := k.GetTerm(); !o.AllTerms {
			row = append(row[:2], text(t.GetId()), text(t.GetName()), aspects[t.GetAspect()].namespace, "", "", "", text(t.GetId()),
				text(strings.Join(k.GetEvidenceCodes(), "|")), text(strings.Join(k.GetReferences(), "|")))
			o.sheet.row(append(append(row, end...), "known", "", "", "", context)...)
		}
	}
	for _, t := range a.GetTerms() {
		row = append(row[:2], text(t.GetId()), text(t.GetName()), aspects[t.GetAspect()].namespace)
		row = append(append(appendScore(row, t), end...), "predicted")
		row = append(appendSupport(row, t), context)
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
