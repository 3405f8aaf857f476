package site

import (
	"cmp"
	"errors"
	"html/template"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/client"
	"rnago/internal/data/results"
	"rnago/internal/data/table"
	"rnago/internal/render"
	"rnago/internal/render/enrichment"
)

// inMemory is above any form that the server admits, so that no upload is written to disk.
const inMemory = 1 << 30

// maxUnpacked bounds what a compressed upload or workbook may hold.
const maxUnpacked = 48 << 20

// An enrichForm is the form as the user filled it in.
type enrichForm struct {
	frame
	IDs, Background, MaxP, MinChange, Column, Sheet string
	Ranked, AsList                                  bool
	Problem                                         string
}

func newEnrichForm(r *http.Request) enrichForm {
	return enrichForm{
		frame: frame{Title: "Test a list"}, IDs: r.FormValue("ids"), Background: r.FormValue("background"),
		MaxP: cmp.Or(r.FormValue("padj"), strconv.FormatFloat(results.DefaultMaxP, 'g', -1, 64)), MinChange: cmp.Or(r.FormValue("log2fc"), "0"),
		Column: r.FormValue("column"), Sheet: r.FormValue("sheet"), Ranked: r.FormValue("ranked") != "", AsList: r.FormValue("as_list") != "",
	}
}

func (s *Site) enrichForm(w http.ResponseWriter, r *http.Request) error {
	return show(w, http.StatusOK, "enrich_form", newEnrichForm(r))
}

// enrich tests a pasted list or an uploaded table. If the input is at fault, it shows the form again with the cause.
func (s *Site) enrich(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseMultipartForm(inMemory); err != nil {
		return status.Errorf(codes.InvalidArgument, "the form does not parse: %v", err)
	}
	form := newEnrichForm(r)
	report, err := s.readLists(r, form)
	if err == nil {
		report.Reply, err = s.service.EnrichTerms(r.Context(), report.Request)
	}
	if cause, fromService := status.FromError(err); !fromService || cause.Code() == codes.InvalidArgument {
		form.Problem = cause.Message()
		return show(w, http.StatusBadRequest, "enrich_form", form)
	} else if err != nil {
		return err
	}
	body, err := report.Body()
	request, encodingErr := rnagov1.JSON.Marshal(report.Request)
	if err := errors.Join(err, encodingErr); err != nil {
		return err
	}
	return show(w, http.StatusOK, "enrichment", struct {
		frame
		Source, Method, Request string
		Body                    template.HTML
	}{frame{Title: "GO enrichment", Version: report.Reply.GetModelVersion()}, report.Source, report.Method, string(request), body})
}

// readLists returns a report that lacks only its reply.
func (s *Site) readLists(r *http.Request, form enrichForm) (report enrichment.Report, err error) {
	options, err := form.options()
	if err != nil {
		return report, err
	}
	input := idList("the list", pasted(form.IDs))
	if file, header, err := r.FormFile("file"); err == nil {
		defer file.Close()
		if strings.TrimSpace(form.IDs) != "" {
			return report, errors.New("there is both a pasted list and a file; give only one")
		}
		report.Source = valid(header.Filename)
		input.Name, input.Stdin = report.Source, file
	} else if strings.TrimSpace(form.IDs) == "" {
		return report, errors.New("paste some RNAs or choose a file")
	}
	input.Column, input.Sheet = form.Column, form.Sheet
	report.Request = new(rnagov1.EnrichTermsRequest)
	if strings.TrimSpace(form.Background) != "" {
		if report.Request.BackgroundIds, err = idList("the background", pasted(form.Background)).Collect(r.Context(), s.service); err != nil {
			return report, err
		}
	}
	report.Method, err = input.FillEnrichRequest(r.Context(), s.service, options, report.Request)
	return report, err
}

// pasted puts each name of a typed list on a line of its own, however they were separated. It leaves
// alone what has a form of its own: cells from a spreadsheet, a table with numbers, or FASTA.
func pasted(text string) string {
	names := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
	isNumber := func(word string) bool {
		_, err := strconv.ParseFloat(strings.Trim(word, `"`), 64)
		return err == nil
	}
	if strings.ContainsAny(text, "\t>") || slices.ContainsFunc(names, isNumber) {
		return text
	}
	return strings.Join(names, "\n")
}

func idList(name, text string) client.IDList {
	return client.IDList{File: "-", Name: name, Stdin: strings.NewReader(text), IDOptions: table.IDOptions{MaxUnpacked: maxUnpacked}}
}

func (f enrichForm) options() (results.Options, error) {
	maxP, pErr := strconv.ParseFloat(f.MaxP, 64)
	minChange, changeErr := strconv.ParseFloat(f.MinChange, 64)
	if pErr != nil || changeErr != nil || !(maxP > 0 && maxP <= 1 && minChange >= 0) {
		return results.Options{}, errors.New("the adjusted p-value must be above 0 and at most 1, and the fold change 0 or more")
	}
	return results.Options{MaxP: maxP, MinChange: minChange, Ranked: f.Ranked, AsList: f.AsList}, nil
}

// saveEnrichment repeats the request that a result's page carries, since the server has kept nothing, and saves its result.
func (s *Site) saveEnrichment(w http.ResponseWriter, r *http.Request) (err error) {
	report := enrichment.Report{Request: new(rnagov1.EnrichTermsRequest)}
	err = r.ParseMultipartForm(inMemory)
	request, format := r.FormValue("request"), r.FormValue("format")
	const lists = 4 // above the number in a request, so that what is decoded stays small
	if err != nil || strings.Count(request, ",") > lists*rnagov1.MaxIDs || protojson.Unmarshal([]byte(request), report.Request) != nil {
		return status.Error(codes.InvalidArgument, "the form is not one from a page of results")
	}
	report.Source, report.Method = r.FormValue("source"), r.FormValue("method")
	if report.Reply, err = s.service.EnrichTerms(r.Context(), report.Request); err != nil {
		return err
	}
	if err := attach(w, "enrichment", format, "tsv", "html", "svg", "pdf", "png"); err != nil {
		return err
	}
	switch format {
	case "tsv":
		return render.Enrichment(w, render.TSV, report.Reply)
	case "html":
		return report.WriteHTML(w)
	}
	return report.WritePlot(w, enrichment.PlotFormat(format))
}

// reportStyle serves the stylesheet of the HTML report, on which the site's own builds.
func reportStyle(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/css; charset=utf-8")
	_, _ = io.WriteString(w, enrichment.Style)
}
