package report

import (
	_ "embed"
	"html/template"
	"io"

	"rnago/internal/eval"
)

//go:embed report.html
var page string

// WriteHTML writes the results as one page that loads nothing else.
func WriteHTML(w io.Writer, results *eval.Results) error {
	t, err := template.New("report").Funcs(template.FuncMap{
		"sections":   func(aspect string) []Section { return Sections(results.Rows, aspect) },
		"aspects":    func() []string { return []string{Process, Function, Component} },
		"headlines":  func() []string { return headlineAspects(results) },
		"aspectName": aspectName,
		"legend":     func() string { return legend },
		"onFirstNetwork": func(s Section) Section {
			return s.Where(func(row eval.Row) bool { return row.Network == s.Rows[0].Network })
		},
		"rolesTitle": func() string { return rolesTitle },
		"roleTables": roleTables,
		"curves":     curves,
		"sweep":      sweep,
		"ablations":  ablations,
		"studies":    methodStudies,
		"studyTitle": studyTitle,
		"studyTable": studyTable,
	}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, results)
}
