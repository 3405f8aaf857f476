// Package enrichment presents the result of an enrichment test as a dot plot and as a page.
package enrichment

import (
	"fmt"
	"slices"
	"strings"

	rnagov1 "rnago/api/rnago/v1"
)

// A Report is a test's request and reply, with where its lists came from.
type Report struct {
	Request *rnagov1.EnrichTermsRequest
	Reply   *rnagov1.EnrichTermsResponse
	Source  string // the name of the user's file, if any
	Method  string // how a result table became the lists, if it was one
}

// A List is one tested list with its terms.
type List struct {
	*rnagov1.TestedList
	Terms []*rnagov1.EnrichedTerm
}

// Lists sorts a reply's terms under its lists.
func Lists(reply *rnagov1.EnrichTermsResponse) []List {
	lists := make([]List, len(reply.GetLists()))
	for i, tested := range reply.GetLists() {
		lists[i].TestedList = tested
		for _, t := range reply.GetTerms() {
			if t.GetDirection() == tested.GetDirection() {
				lists[i].Terms = append(lists[i].Terms, t)
			}
		}
	}
	return lists
}

// Direction returns "up", "down" or nothing.
func Direction(d rnagov1.Direction) string {
	return map[rnagov1.Direction]string{rnagov1.Direction_DIRECTION_UP: "up", rnagov1.Direction_DIRECTION_DOWN: "down"}[d]
}

// Title names the list, as in "Up: 12 RNAs".
func (l List) Title() string {
	if direction := Direction(l.GetDirection()); direction != "" {
		return strings.ToUpper(direction[:1]) + direction[1:] + ": " + count(l.GetSize(), "RNA")
	}
	return count(l.GetSize(), "RNA")
}

func count(n int32, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// MaxFDR returns the threshold that the test used.
func (r Report) MaxFDR() float64 {
	if r.Request.MaxFdr == nil {
		return rnagov1.DefaultMaxFDR
	}
	return r.Request.GetMaxFdr()
}

// LeftOut returns a sentence for each kind of id that played no part.
func (r Report) LeftOut() (sentences []string) {
	add := func(n int32, noun, why string) {
		if n > 0 {
			sentences = append(sentences, count(n, noun)+" "+why)
		}
	}
	add(r.Reply.GetOtherGenes(), "id", "of protein-coding or other genes")
	add(r.Reply.GetUnresolvedSize(), "id", "that did not resolve")
	add(r.Reply.GetUnresolvedBackgroundSize(), "id", "of the background that did not resolve")
	add(r.Reply.GetWithoutEvidenceSize(), "RNA", "without evidence")
	return sentences
}

// Methods returns a paragraph for the methods section of a paper.
func (r Report) Methods() string {
	var text []string
	say := func(format string, args ...any) { text = append(text, fmt.Sprintf(format, args...)) }
	say("Gene Ontology enrichment was tested with rnago (model %s; GO release %s).", r.Reply.GetModelVersion(), r.Reply.GetGoRelease())
	if r.Method != "" {
		say("%s", r.Method)
	}
	var sizes []string
	for _, list := range r.Reply.GetLists() {
		sizes = append(sizes, strings.TrimSpace(fmt.Sprintf("%d %s", list.GetSize(), Direction(list.GetDirection()))))
	}
	say("The test used %s miRNAs or lncRNAs, against a background of %d.", strings.Join(sizes, " and "), r.Reply.GetBackgroundSize())
	if len(r.Reply.GetCounterparts()) > 0 {
		say("Mouse or rat RNAs were tested as their human counterparts, from human evidence.")
	}
	if leftOut := r.LeftOut(); leftOut != nil {
		say("It left out %s.", strings.Join(leftOut, "; "))
	}
	say("miRNAs that share a family, a seed or a genomic cluster counted once, as did adjacent or near-identical lncRNAs.")
	measure := "support (a prediction from the RNA's targets, expression and genomic neighbours, not a curated annotation)"
	if len(r.Reply.GetAspectsByScore()) > 0 {
		if measure = "predicted scores"; r.usesSupport() {
			measure = "support (for biological processes) or predicted scores (for other terms)"
		}
	}
	weights := ""
	if r.Request.GetRanked() {
		weights = ", weighted by rank,"
	} else if len(r.Request.GetChanges()) > 0 {
		weights = ", weighted by the rank of their fold changes,"
	}
	say("For each term, the RNAs' %s%s was summed and compared with that of random background RNAs that have as much evidence "+
		"(one-sided stratified score test with a saddlepoint approximation).", measure, weights)
	say("P-values were adjusted by the Benjamini-Hochberg method over the %d terms tested, and terms with a false discovery rate of at most %v are reported, "+
		"with near-repeats folded under the most significant.", r.Reply.GetTestedTerms(), r.MaxFDR())
	return strings.Join(text, " ")
}

func (r Report) usesSupport() bool {
	const process = rnagov1.Aspect_ASPECT_BIOLOGICAL_PROCESS
	return slices.Contains(r.Request.GetAspects(), process) && !slices.Contains(r.Reply.GetAspectsByScore(), process)
}
