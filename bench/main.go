// Command bench runs rnago beside its peers, on the same input and the same cores, checks that the
// results are equally good, and prints the ratios as Markdown. It installs the peers that it needs.
//
//	go run ./bench [-sources FILE] [NAME...]
//
// Without names it runs every comparison but those marked "only by name". Flag -list shows them all.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"time"
)

// A comparison is one named piece of the benchmark.
type comparison struct {
	about string
	// conda lists the conda-forge packages of the Python environment that harness.python runs in.
	conda      []string
	onlyByName bool
	// run returns rows for the common table. It may also write tables of its own to harness.out.
	run func(context.Context, *harness) ([]row, error)
}

// comparisons has those with a Python peer. The serving and training benchmarks add themselves.
var comparisons = map[string]comparison{
	"autoencoder":  {about: "one epoch of DNGR's autoencoder beside PyTorch", conda: vectorPeers, run: compareAutoencoder},
	"coexpression": {about: "top co-expressed neighbours beside NumPy", conda: numpyPeer, run: compareCoexpression},
	"deepwalk":     {about: "DeepWalk beside gensim", conda: vectorPeers, run: compareDeepWalk},
	"ontology":     {about: "loading the ontology and annotations beside fastobo, pronto and goatools", conda: ontologyPeers, run: compareOntology},
	"ppmi":         {about: "restart walk and PPMI beside SciPy", conda: vectorPeers, run: comparePPMI},
	"svm":          {about: "training and querying all terms' SVMs beside LIBSVM", conda: svmPeers, run: compareSVMs},
}

func main() {
	sources := flag.String("sources", "../shared/data/human/sources.yaml", "the data to work on")
	list := flag.Bool("list", false, "list the comparisons")
	flag.Parse()
	log.SetFlags(log.Ltime)
	if *list {
		for _, name := range slices.Sorted(maps.Keys(comparisons)) {
			if comparisons[name].onlyByName {
				fmt.Printf("%-14s %s (only by name)\n", name, comparisons[name].about)
			} else {
				fmt.Printf("%-14s %s\n", name, comparisons[name].about)
			}
		}
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *sources, flag.Args(), os.Stdout)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// run goes on after a comparison fails, and returns all the failures.
func run(ctx context.Context, sources string, names []string, out io.Writer) error {
	for _, name := range names {
		if _, ok := comparisons[name]; !ok {
			return fmt.Errorf("no comparison is named %q; see -list", name)
		}
	}
	if len(names) == 0 {
		names = slices.DeleteFunc(slices.Sorted(maps.Keys(comparisons)), func(name string) bool { return comparisons[name].onlyByName })
	}
	dir, err := os.MkdirTemp("", "rnago-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	r := newHarness(ctx, sources, dir, out)
	var rows []row
	var failures []error
	for _, name := range names {
		log.Print(name, ": ", comparisons[name].about)
		start := time.Now()
		found, err := r.compare(ctx, comparisons[name])
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
		if ctx.Err() != nil {
			break
		}
		rows = append(rows, found...)
		log.Printf("%s: took %s", name, time.Since(start).Round(time.Second))
		debug.FreeOSMemory()
	}
	return errors.Join(append(failures, writeTable(out, rows))...)
}
