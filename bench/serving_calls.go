package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	rnagov1 "rnago/api/rnago/v1"
)

// A timing is a piece of work to repeat, with other input each time.
type timing struct {
	name string
	runs int
	work func(run int) error
}

func (b *servingBench) writeTimings(timings ...timing) error {
	for _, t := range timings {
		var took latencies
		for run := range t.runs {
			start := time.Now()
			if err := t.work(run); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			took = append(took, time.Since(start))
		}
		tail := "-"
		if t.runs >= 100 {
			tail = took.percentile(99).String()
		}
		fmt.Fprintf(b.out, "| %s | %d | %s | %s | %s |\n", t.name, t.runs, took.percentile(50), tail, took.percentile(100))
	}
	return nil
}

func errorOf[T any](_ T, err error) error { return err }

// some returns n names, other ones for each run.
func some(names []string, n, run int) []string { return names[run*n%(len(names)-n):][:n] }

var benchTerms = []string{"angiogenesis", "apoptotic process", "cell migration", "inflammatory response", "RNA splicing"}

// timeCalls times calls from one caller, beginning as soon as the server is ready.
func (b *servingBench) timeCalls(ctx context.Context, s *serverProcess, web string) error {
	term := func(run int) string { return benchTerms[run%len(benchTerms)] }
	annotate := func(name string, runs int, ids []string, limit int32, all bool) timing {
		return timing{name, runs, func(run int) error {
			return errorOf(s.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: ids[run], Limit: limit, AllTerms: all}))
		}}
	}
	oneAspect := func(aspect rnagov1.Aspect) timing {
		return timing{"Short list of " + aspect.String(), 500, func(run int) error {
			return errorOf(s.AnnotateRNA(ctx, &rnagov1.AnnotateRNARequest{Id: b.rnas[run], Aspects: []rnagov1.Aspect{aspect}}))
		}}
	}
	explain := func(name string, ids []string) timing {
		return timing{name, 200, func(run int) error {
			return errorOf(s.ExplainPrediction(ctx, &rnagov1.ExplainPredictionRequest{Id: ids[run], Term: term(run)}))
		}}
	}
	newRNA := func(kind rnagov1.Kind, name string, partners, strong int) timing {
		return timing{fmt.Sprintf("New %s, %d partners, %d strong", name, partners, strong), 30, func(run int) error {
			genes := some(b.proteins, partners, run)
			return errorOf(s.AnnotateNewRNA(ctx, &rnagov1.AnnotateNewRNARequest{Kind: kind, Partners: genes, StrongPartners: genes[:strong]}))
		}}
	}
	rank := func(size int32) timing {
		return timing{fmt.Sprintf("Reverse question, page of %d", size), 100, func(run int) error {
			return errorOf(s.RankRNAs(ctx, &rnagov1.RankRNAsRequest{Term: term(run), PageSize: size}))
		}}
	}
	enrich := func(kind string, ids []string, n, background int) timing {
		name := fmt.Sprintf("Enrichment, %d %s", n, kind)
		if background > 0 {
			name += fmt.Sprintf(", background of %d", background)
		}
		return timing{name, 20, func(run int) error {
			return errorOf(s.EnrichTerms(ctx, &rnagov1.EnrichTermsRequest{Ids: some(ids, n, run), BackgroundIds: ids[:background]}))
		}}
	}
	resolve := func(name string, runs, n int, suffix string) timing {
		return timing{name, runs, func(run int) error {
			ids := strings.Fields(strings.Join(some(b.rnas, n, run), suffix+" ") + suffix)
			return errorOf(s.ResolveNames(ctx, &rnagov1.ResolveNamesRequest{Ids: ids}))
		}}
	}
	overHTTP := func(name, options string, runs int) timing {
		return timing{name, runs, func(run int) error {
			return download(ctx, "http://"+web+"/v1/rnas:annotate?id="+url.QueryEscape(b.rnas[run])+options)
		}}
	}

	fmt.Fprint(b.out, "\n| Call | Calls | p50 | p99 | Slowest |\n|---|---|---|---|---|\n")
	if err := b.writeTimings(annotate("First answers, while the server warms up", 300, b.rnas, 0, false)); err != nil {
		return err
	}
	both := &rnagov1.EnrichTermsRequest{Ids: []string{b.miRNAs[0], b.lncRNAs[0]}}
	if _, err := s.EnrichTerms(ctx, both); err != nil { // waits until it is warm
		return err
	}
	warm := time.Since(s.started)
	err := b.writeTimings(
		annotate("First answers, after that", 2000, b.rnas[300:], 0, false),
		annotate("Repeated answers", 2000, b.rnas[300:], 0, false),
		annotate("Short list with other options (never cached)", 500, b.rnas, 10, false),
		oneAspect(rnagov1.Aspect_ASPECT_BIOLOGICAL_PROCESS), oneAspect(rnagov1.Aspect_ASPECT_MOLECULAR_FUNCTION),
		annotate("All terms (never cached)", 300, b.rnas, 0, true),
		overHTTP("JSON, default", "", 1000), overHTTP("JSON, all terms", "&all_terms=true", 100),
		explain("Explanation, miRNA", b.miRNAs), explain("Explanation, lncRNA", b.lncRNAs),
		newRNA(rnagov1.Kind_KIND_MIRNA, "miRNA", 20, 10), newRNA(rnagov1.Kind_KIND_MIRNA, "miRNA", 2000, 200),
		newRNA(rnagov1.Kind_KIND_LNCRNA, "lncRNA", 100, 0),
		rank(25), rank(1000),
		enrich("miRNAs", b.miRNAs, 20, 0), enrich("miRNAs", b.miRNAs, 300, 1000), enrich("lncRNAs", b.lncRNAs, 2000, 10000),
		resolve("1,000 known names", 20, 1000, ""), resolve("Suggestions for a misspelt name", 300, 1, "q"),
		resolve("Suggestions for 1,000 misspelt names", 3, 1000, "q"),
		timing{"Picture", 100, func(run int) error {
			return errorOf(s.DrawTerms(ctx, &rnagov1.DrawTermsRequest{Id: b.predicted[run]}))
		}},
	)
	fmt.Fprintf(b.out, "\nThe server gave its first answer %s after its start, and was warm after %s.\n", brief(s.ready), brief(warm))
	return err
}

func download(ctx context.Context, address string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", address, response.Status)
	}
	return errorOf(io.Copy(io.Discard, response.Body))
}
