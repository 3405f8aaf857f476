package naming

import (
	"regexp"
	"slices"
	"strings"
)

// A Sequence is a mature miRNA's nucleotides from 5' to 3', as capitals with U.
type Sequence string

// The lengths that a mature miRNA may have.
const shortestMature, longestMature = 15, 35

// ParseSequence reads a sequence of a mature miRNA's length, in either case and with U or T.
func ParseSequence(text string) (Sequence, bool) {
	if text = tidy(text); len(text) < shortestMature || len(text) > longestMature || strings.Trim(text, "ACGTUacgtu") != "" {
		return "", false
	}
	return Sequence(strings.ReplaceAll(strings.ToUpper(text), "T", "U")), true
}

// SequenceIn returns the sequence that a query is, or that follows its name and a bar.
func SequenceIn(query string) (Sequence, bool) {
	return ParseSequence(query[strings.LastIndexByte(query, '|')+1:])
}

var longSequence = regexp.MustCompile(`(?i)(?:^|\|)[ACGTUN]{36,}$`)

// Seed returns nucleotides 2 to 8, which choose the targets, or "" for an empty sequence.
func (s Sequence) Seed() string {
	if len(s) < 8 {
		return ""
	}
	return string(s[1:8])
}

// Sequence returns a mature miRNA's sequence, or "" if it is unknown or the node is of another kind.
func (c *Catalog) Sequence(n Node) Sequence {
	return Sequence(c.ofMiRNA(c.sequences, n))
}

// Seed returns a mature miRNA's seed, or "" if its sequence is unknown.
func (c *Catalog) Seed(n Node) string { return c.Sequence(n).Seed() }

// WithSeed returns the mature miRNAs that have a seed, ascending.
func (c *Catalog) WithSeed(seed string) (nodes []Node) {
	first := c.firstMiRNA()
	for i, sequence := range c.sequences {
		if seed != "" && Sequence(sequence).Seed() == seed {
			nodes = append(nodes, first+Node(i))
		}
	}
	return nodes
}

// An isomiR's ends differ from its miRNA's by at most so many nucleotides.
const maxShift5, maxShift3, maxTail = 2, 5, 3

// isomiRDistance says how far a read is from a mature miRNA, or returns false if it is no isomiR of it:
// one whose ends are shifted, and whose last few nucleotides may have been added without a template.
func isomiRDistance(read, mature string) (distance int, ok bool) {
	const shortestMatch = 16
	for _, shift := range [...]int{0, 1, -1, maxShift5, -maxShift5} {
		r, m := read[max(-shift, 0):], mature[min(max(shift, 0), len(mature)):]
		matched, shift3 := commonPrefix(r, m), max(len(r)-len(m), len(m)-len(r))
		tail := min(len(r), len(m)) - matched
		if matched >= min(shortestMatch, len(mature)) && shift3 <= maxShift3 && tail <= maxTail {
			return 100*max(shift, -shift) + 10*tail + shift3, true
		}
	}
	return 0, false
}

// resolveSequence returns the miRNAs that have a sequence, or else those of which it is the closest isomiR.
func (c *Catalog) resolveSequence(read Sequence) (Match, *Error) {
	var nodes []Node
	least, first := 0, c.firstMiRNA()
	for i, mature := range c.sequences {
		switch distance, ok := isomiRDistance(string(read), mature); {
		case !ok || mature == "":
		case nodes == nil || distance < least:
			nodes, least = []Node{first + Node(i)}, distance
		case distance == least:
			nodes = append(nodes, first+Node(i))
		}
	}
	switch {
	case nodes == nil:
		if family := c.WithSeed(read.Seed()); family != nil {
			return Match{}, &Error{Reason: NotFound, NewSequence: read, Detail: "a new miRNA with the seed of " + c.Name(family[0]) + "; only annotate answers for it"}
		}
		return Match{}, &Error{Reason: NotFound, Detail: "no known miRNA has this sequence or its seed, so its targets are needed: annotate it as a new RNA, with them"}
	case slices.ContainsFunc(nodes, func(n Node) bool { return c.Sequence(n) != c.Sequence(nodes[0]) }):
		return Match{}, &Error{Reason: Ambiguous, Candidates: c.namesOf(nodes)}
	case least == 0:
		return Match{Nodes: nodes, By: BySequence}, nil
	case read.Seed() != c.Seed(nodes[0]):
		return Match{Nodes: nodes, By: ByShiftedIsomiR}, nil
	}
	return Match{Nodes: nodes, By: ByIsomiR}, nil
}
