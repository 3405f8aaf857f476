// Command generate trains the starter model and says how close it stays to the full one.
// Run it from the root of the repository:
//
//	go run ./internal/model/starter/generate
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"rnago/internal/method"
	"rnago/internal/model/starter"
	"rnago/internal/progress"
	"rnago/internal/train"
)

const sourcesYAML, destination = "internal/model/starter/sources.yaml", "internal/model/starter/starter.rnago"

func main() {
	log.SetFlags(0)
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	ctx := progress.With(context.Background(), progress.Bars{Terminal: os.Stderr})
	m, fidelities, err := train.Starter(ctx, sourcesYAML, method.DefaultSettings())
	if err != nil {
		return err
	}
	if err := train.WriteSummary(os.Stdout, m.Info); err != nil {
		return err
	}
	for _, f := range fidelities {
		fmt.Printf("\n%d %ss: scores move by %.4f on average and %.4f at most; Fmax %.4f before, %.4f after",
			f.RNAs, f.Kind, f.Mean, f.Largest, f.FmaxBefore, f.FmaxAfter)
	}
	data, err := m.Encode()
	if err != nil {
		return err
	}
	fmt.Printf("\n\n%s: %d bytes\n", m.Info.Version, len(data))
	if len(data) > starter.MaxBytes {
		return fmt.Errorf("the starter may take at most %d bytes", starter.MaxBytes)
	}
	return os.WriteFile(destination, data, 0o644)
}
