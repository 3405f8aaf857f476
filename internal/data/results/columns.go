package results

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"rnago/internal/data/table"
)

// A heading matches the names of one kind of column, alone or with the name of a contrast before or after.
type heading struct {
	pattern    *regexp.Regexp
	what, flag string
}

func newHeading(what, flag, names string) heading {
	return heading{regexp.MustCompile(`(^| )(` + names + `)( |$)`), what, flag}
}

// The patterns are matched against [words].
var (
	logChange    = newHeading("fold changes", "--change-column", `log ?2? ?(fc|fold ?change|ratio)|l2?fc|avg ?log2?fc`)
	linearChange = newHeading("fold changes", "--change-column", `fold ?change|^fc$`)
	adjustedP    = newHeading("adjusted p-values", "--padj-column",
		`p ?(val(ue)?)? ?(adj(ust(ed)?)?|fdr|bh)|(adj(usted)?|corrected|bh) ?p( ?val(ue)?)?|fdr|fwer|[qs] ?val(ue)?`)
	rawP = newHeading("p-values", "--padj-column", `p ?val(ue)?|^p$`)

	// derived matches what is computed from those columns, such as lfcSE, -log10(padj) and abs_logFC.
	derived     = regexp.MustCompile(`(^| )(se|std ?err(or)?|abs|neg|minus|(neg)?log10|rank|sig(nificant)?)( |$)`)
	punctuation = regexp.MustCompile(`[^\pL\pN]+`)
)

// words returns a heading in lower case, with single spaces for its punctuation.
func words(heading string) string {
	return strings.TrimSpace(punctuation.ReplaceAllString(strings.ToLower(heading), " "))
}

func (h heading) matches(cell string) bool {
	return h.pattern.MatchString(words(cell)) && !derived.MatchString(words(cell))
}

// find returns the position of the only such column, or -1 if there is none.
func (h heading) find(t *table.IDTable) (int, error) {
	found := -1
	for column, cell := range t.Header() {
		if column == t.Column || !h.matches(cell) || h == rawP && adjustedP.matches(cell) {
			continue
		}
		if found >= 0 {
			return 0, fmt.Errorf("%s: columns %s and %s both hold %s; choose one with %s, or give --as-list",
				t.Name(), t.Describe(found), t.Describe(column), h.what, h.flag)
		}
		found = column
	}
	return found, nil
}

// choose returns the column that a user named or numbered, and otherwise finds it.
func (h heading) choose(t *table.IDTable, choice string) (int, error) {
	if choice == "" {
		return h.find(t)
	}
	if number, err := strconv.Atoi(choice); err == nil && number >= 1 && number <= max(len(t.Header()), table.Width(t.Sample())) {
		return number - 1, nil
	} else if column := t.Index(table.Column{choice}); column >= 0 {
		return column, nil
	}
	return 0, fmt.Errorf("%s: there is no column %.60q for %s; the header has %.300q", t.Name(), choice, h.flag, strings.Join(t.Header(), " | "))
}

// A scale is how a column gives fold changes.
type scale uint8

const (
	log2Scale    scale = iota
	naturalScale       // sleuth's b
	linearScale        // a halving is 0.5 or -2
)

// A layout is the positions of a result table's columns; -1 is none.
type layout struct {
	change, adjusted, raw int
	scale                 scale
}

var noColumns = layout{change: -1, adjusted: -1, raw: -1}

func findLayout(t *table.IDTable, o Options) (l layout, err error) {
	if o.AsList || t.Column < 0 {
		return noColumns, nil
	}
	if t.Header() == nil && o.ChangeColumn+o.PColumn == "" && isGalaxyDESeq2(t.Sample()) {
		return layout{change: 2, raw: 5, adjusted: 6}, nil
	}
	if l.adjusted, err = adjustedP.choose(t, o.PColumn); err != nil {
		return l, err
	}
	if l.raw, err = rawP.find(t); err != nil && l.adjusted < 0 {
		return l, err
	} else if err != nil {
		l.raw = -1
	}
	if l.change, err = logChange.choose(t, o.ChangeColumn); err != nil {
		return l, err
	}
	// limma's B is no fold change, so sleuth's b is known by its standard error.
	if b := t.Index(table.Column{"b"}); t.Index(table.Column{"se_b"}) >= 0 && (l.change < 0 || l.change == b) {
		l.change, l.scale = b, naturalScale
	}
	if l.change < 0 {
		l.change, err = linearChange.find(t)
	}
	if name := t.Heading(l.change); linearChange.matches(name) && !strings.Contains(words(name), "log") {
		l.scale = linearScale
	}
	return l, err
}

// isGalaxyDESeq2 recognises the table that Galaxy writes without a header: in
// it the fold change over its standard error is the Wald statistic.
func isGalaxyDESeq2(rows []table.Row) bool {
	agreeing := 0
	for _, row := range rows {
		var numbers [3]float64
		for i := range numbers {
			numbers[i], _ = strconv.ParseFloat(strings.Replace(row.Cell(2+i), ",", ".", 1), 64)
		}
		if row.Width() >= 7 && math.Abs(numbers[0]/numbers[1]/numbers[2]-1) < 0.05 {
			agreeing++
		}
	}
	return 2*agreeing > len(rows)
}
