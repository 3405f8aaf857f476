package expression

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/data/table"
)

// minSamples is the fewest for which a correlation says anything.
const minSamples = 3

// Headings of columns that may hold numbers and yet are no samples.
var (
	rowNumbers   = regexp.MustCompile(`(?i)^(|x|v1|no\.?|row|rank|index|unnamed: 0|\.\.\.1)$`)
	geneLabel    = regexp.MustCompile(`(?i)^(|description|gene.?name|symbol|precursor( mirna id)?)$`)
	geneProperty = regexp.MustCompile(`(?i)^(gene.?)?(length|width|start|end|strand|chr|chromosome|id|description|.*entrez.*)$`)
	rowSummary   = regexp.MustCompile(`(?i)^(row|base)?.?(read.?count|total|sum|mean|average|median|max|min|sd)s?(.?(reads|counts?))?$`)
	testResult   = regexp.MustCompile(`(?i)(^|[^a-z])((log2?.?)?fold.?change|log2?.?fc|[pq].?val(ue)?|p.?adj(ust(ed)?)?|fdr$)([^a-z]|$)`)
	// These are statistics only beside a test's result: elsewhere B and T may be cell types.
	statistic = regexp.MustCompile(`(?i)^([bftz]|lr|se.b|rss|tech.var|.*sigma.sq.*|degrees.free|ci.[lr]|value.[12]|disp.*)$|` +
		`(^|[^a-z])(base.?mean[ab]?|lfcse|stat|logcpm|aveexpr|mean|var)([^a-z]|$)`)
)

// Samples are the columns of a matrix that hold expression.
type Samples struct {
	Names      []string
	PassedOver []string // headings of other columns that a user might have taken for samples

	table       *table.Reader
	columns     []int
	blankIsZero bool
}

// FindSamples looks at a table whose header has been read and whose genes are in the column id. It passes over
// words, what describes the gene, statistics, totals, and the normalised copies that miRDeep2 writes.
func FindSamples(t *table.Reader, id int) (*Samples, error) {
	rows, header := t.Sample(), t.Header()
	s := &Samples{table: t, blankIsZero: slices.ContainsFunc(t.Comments(), func(line string) bool { return strings.Contains(line, "Expression Atlas") })}
	tested := slices.IndexFunc(header, testResult.MatchString)
	for column, heading := range header {
		if column == id || column == 0 && rowNumbers.MatchString(heading) {
			continue
		}
		blank := !slices.ContainsFunc(rows, func(row table.Row) bool { return !table.IsMissing(row.Cell(column)) })
		raw, normalised := strings.CutSuffix(heading, "(norm)")
		switch {
		case (table.IsNumeric(rows, column) || blank && heading != "") && !geneProperty.MatchString(heading) && !rowSummary.MatchString(heading) &&
			(tested < 0 || !testResult.MatchString(heading) && !statistic.MatchString(heading)) && (!normalised || t.Index(table.Column{raw}) < 0):
			s.columns, s.Names = append(s.columns, column), append(s.Names, strings.Clone(heading))
		case !geneLabel.MatchString(heading):
			s.PassedOver = append(s.PassedOver, heading)
		}
	}
	switch {
	case len(s.columns) >= minSamples:
		return s, nil
	case tested >= 0:
		return nil, fmt.Errorf("%s: columns such as %.40q are statistics, not samples; give the matrix of counts or TPM that was tested", t.Name(), header[tested])
	}
	return nil, fmt.Errorf("%s: %d columns hold samples, and co-expression needs at least %d samples", t.Name(), len(s.columns), minSamples)
}

// Read writes a row's values into profile, with NaN for a missing one.
func (s *Samples) Read(profile []float32, row table.Row) error {
	for i, column := range s.columns {
		value, err := s.table.Number(row, column)
		if err != nil {
			return err
		}
		if profile[i] = float32(value); s.blankIsZero && row.Cell(column) == "" {
			profile[i] = 0
		}
	}
	return nil
}

// fillGaps sets missing values to the mean of the others, which adds nothing to a covariance.
// It fails if a value is infinite or half are missing.
func fillGaps(values []float32) (missing int, ok bool) {
	sum := 0.0
	for _, value := range values {
		if math.IsNaN(float64(value)) {
			missing++
		} else {
			sum += float64(value)
		}
	}
	mean := sum / float64(len(values)-missing)
	for i, value := range values {
		if math.IsNaN(float64(value)) {
			values[i] = float32(mean)
		}
	}
	return missing, 2*missing < len(values) && !math.IsInf(mean, 0) && !math.IsNaN(mean)
}
