// Command generate writes a synthetic training set and prints the path of its sources.yaml.
//
//	go run ./internal/testkit/synthetic/generate [-size small|human|large] [-edges FACTOR] [-seed N] DIR
package main

import (
	"flag"
	"fmt"
	"log"

	"rnago/internal/testkit/synthetic"
)

func main() {
	log.SetFlags(0)
	size := flag.String("size", "small", "small, human or large")
	edges := flag.Int("edges", 1, "multiply the number of interactions by this")
	seed := flag.Uint64("seed", 1, "seed of the random numbers")
	flag.Parse()
	options, ok := map[string]synthetic.Options{"small": synthetic.Small, "human": synthetic.Human, "large": synthetic.Large}[*size]
	if !ok || flag.NArg() != 1 {
		log.Fatal("usage: generate [-size small|human|large] [-edges FACTOR] [-seed N] DIR")
	}
	options.Seed = *seed
	path, err := synthetic.Write(flag.Arg(0), options.TimesEdges(*edges))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}
