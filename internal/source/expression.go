package source

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rnago/internal/naming"
	"rnago/internal/table"
)

// minSamples is the fewest for which a correlation says anything.
const minSamples = 3

// A matrixLayout says where an expression table has what.
type matrixLayout struct {
	id          int
	part        int // the column that tells a node's rows apart, or -1
	blankIsZero bool
}

func readMiRmine(j *job) error {
	at, err := j.columns(table.Column{"Mature miRNA ID"}, table.Column{"Precursor miRNA ID"})
	if err != nil {
		return err
	}
	return j.readProfiles(matrixLayout{id: at[0], part: at[1]})
}

func readGCT(j *job) error {
	at, err := j.columns(table.Column{"Name", "id"}, table.Column{"Description"})
	if err != nil {
		return err
	}
	return j.readProfiles(matrixLayout{id: at[0], part: -1})
}

func readAtlas(j *job) error {
	at, err := j.columns(table.Column{"Gene ID"}, table.Column{"Gene Name"})
	if err != nil {
		return err
	}
	return j.readProfiles(matrixLayout{id: at[0], part: -1, blankIsZero: true})
}

// readMatrix reads any table of genes by samples. Its header is the first row that is about as wide as the rest.
func readMatrix(j *job) error {
	layout := matrixLayout{part: -1}
	if j.ID != "" {
		at, err := j.columns(table.Column{j.ID})
		if err != nil {
			return err
		}
		layout.id = at[0]
	} else {
		if err := j.takeMatrixHeader(); err != nil {
			return err
		}
		layout.id = j.likeliestIDColumn()
	}
	layout.blankIsZero = slices.ContainsFunc(j.table.Comments(), func(line string) bool { return strings.Contains(line, "Expression Atlas") })
	return j.readProfiles(layout)
}

func (j *job) takeMatrixHeader() error {
	rows := j.table.Sample()
	width := max(table.Width(rows)-1, minSamples)
	i := slices.IndexFunc(rows, func(row table.Row) bool { return row.Width() >= width })
	if i < 0 {
		return j.table.FindHeader(table.Column{"gene_id"})
	}
	if header := rows[i]; j.resolve(header.Cell(0)).why == used && table.IsNumber(header.Cell(header.Width()-1)) {
		return j.table.Errorf(header.Line, "the table has no header that names the samples (a line that starts with # is a comment)")
	}
	j.unknown = ""
	return j.table.TakeHeader(rows[i])
}

// likeliestIDColumn returns the first of the leading columns that holds names. Numbers are
// Entrez ids only if there is none, since they may just count the rows.
func (j *job) likeliestIDColumn() int {
	rows := j.table.Sample()
	for column := range min(len(j.table.Header()), 4) {
		if slices.ContainsFunc(rows, func(row table.Row) bool {
			_, err := j.names.ResolveRecord(row.Cell(column))
			return err == nil && !table.IsNumber(row.Cell(column)) && !table.IsMissing(row.Cell(column))
		}) && !isEntrezHeading(j.table.Header()[0]) {
			return column
		}
	}
	return 0
}

func isEntrezHeading(heading string) bool {
	return strings.Contains(strings.ToLower(heading), "entrez")
}

var geneLabel = regexp.MustCompile(`(?i)^(description|gene.?name|symbol|precursor mirna id)?$`)

var notASample = regexp.MustCompile(`(?i)^(gene.?)?(length|width|start|end|strand|chr|chromosome|id|description|.*entrez.*)$`)

// sampleColumns returns the columns after the ids that hold numbers and do not describe the gene.
func (j *job) sampleColumns(id int) (columns []int, samples []string) {
	rows := j.table.Sample()
	var passedOver []string
	for column := id + 1; column < len(j.table.Header()); column++ {
		heading, balance := j.table.Header()[column], 0
		for _, row := range rows {
			if cell := row.Cell(column); table.IsNumber(cell) {
				balance++
			} else if !table.IsMissing(cell) {
				balance--
			}
		}
		if balance < 0 || balance == 0 && heading == "" || notASample.MatchString(heading) {
			if !geneLabel.MatchString(heading) {
				passedOver = append(passedOver, heading)
			}
		} else {
			columns, samples = append(columns, column), append(samples, strings.Clone(heading))
		}
	}
	if len(passedOver) > 0 {
		j.note("columns not taken as samples: %.300q", strings.Join(passedOver, ", "))
	}
	return columns, samples
}

// A profile is one row of an expression table.
type profile struct {
	node   naming.Node
	label  string
	values []float32
}

func (j *job) readProfiles(layout matrixLayout) error {
	columns, samples := j.sampleColumns(layout.id)
	if len(columns) < minSamples {
		return fmt.Errorf("%s: %d columns hold numbers, and co-expression needs at least %d samples", j.File, len(columns), minSamples)
	}
	var profiles []profile
	filled := 0
	err := j.each(func(row table.Row) (Reason, error) {
		id := row.Cell(layout.id)
		if isPARCopy(id) {
			return PARCopy, nil
		}
		r := j.resolve(id)
		if r.why == UnknownName && strings.HasPrefix(id, "URS") { // small-RNA tables are mostly piRNAs
			return OtherSequence, nil
		} else if r.why != used {
			return r.why, nil
		}
		values, err := j.numbers(row, columns, layout.blankIsZero)
		if err != nil {
			return used, err
		}
		missing, ok := fillGaps(values)
		if !ok {
			return BadValues, nil
		}
		filled += missing
		profiles = append(profiles, profile{r.node, strings.Clone(row.Cell(layout.part)), values})
		return used, nil
	})
	if err != nil {
		return err
	}
	if filled > 0 {
		j.note("%d missing values were set to their row's mean", filled)
	}
	profiles = sortUnique(profiles, compareProfiles, func(a, _ profile) profile { return a })
	j.countRepeats(len(profiles))
	j.expression = &Expression{Name: filepath.Base(j.File), Samples: samples}
	j.expression.average(profiles)
	return nil
}

func (j *job) numbers(row table.Row, columns []int, blankIsZero bool) ([]float32, error) {
	values := make([]float32, len(columns))
	for i, column := range columns {
		if blankIsZero && row.Cell(column) == "" {
			continue
		}
		value, err := j.table.Number(row, column)
		if err != nil {
			return nil, err
		}
		values[i] = float32(value)
	}
	return values, nil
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

func compareProfiles(a, b profile) int {
	if a.node != b.node {
		return cmp.Compare(a.node, b.node)
	}
	return cmp.Or(strings.Compare(a.label, b.label), slices.Compare(a.values, b.values))
}

// average gives each node of the sorted profiles one row.
func (e *Expression) average(profiles []profile) {
	e.Values = make([]float32, 0, len(profiles)*len(e.Samples))
	for len(profiles) > 0 {
		count := 1
		for count < len(profiles) && profiles[count].node == profiles[0].node {
			count++
		}
		for sample := range e.Samples {
			sum := 0.0
			for _, p := range profiles[:count] {
				sum += float64(p.values[sample])
			}
			e.Values = append(e.Values, float32(sum/float64(count)))
		}
		e.Nodes, profiles = append(e.Nodes, profiles[0].node), profiles[count:]
	}
}
