package main

import (
	"strconv"

	"github.com/spf13/pflag"

	"rnago/internal/method"
)

// settingsFlags adds the flags that steer training and returns the settings that they fill.
func settingsFlags(flags *pflag.FlagSet) *method.Settings {
	s := new(method.DefaultSettings())
	flags.Uint64Var(&s.Seed, "seed", s.Seed, "seed of all random choices in training")
	flags.IntVar(&s.Network.Neighbors, "neighbors", s.Network.Neighbors, "co-expressed partners that a node keeps in each block")
	flags.Func("dimensions", "`length` of the vectors (default: the method's own)", func(text string) error {
		n, err := strconv.Atoi(text)
		s.SetDimensions(n)
		return err
	})

	flags.IntVar(&s.Walk.Walks, "walks", s.Walk.Walks, "pmirgo: walks from each node")
	flags.IntVar(&s.Walk.Length, "walk-length", s.Walk.Length, "pmirgo: nodes in a walk")
	flags.IntVar(&s.Walk.Window, "window", s.Walk.Window, "pmirgo: skip-gram window")

	flags.IntSliceVar(&s.DNGR.Hidden, "layers", s.DNGR.Hidden, "dngrgo: `widths` of the autoencoder's layers between its input and the vectors")
	flags.IntVar(&s.DNGR.Epochs, "epochs", s.DNGR.Epochs, "dngrgo: passes over the nodes for each layer")
	flags.IntVar(&s.DNGR.Restart.Steps, "restart-steps", s.DNGR.Restart.Steps, "dngrgo: steps of the walk with restart")
	flags.Float64Var(&s.DNGR.Restart.Continue, "continue-probability", s.DNGR.Restart.Continue, "dngrgo: probability that the walk takes a step instead of restarting")

	flags.Float64Var(&s.SVM.C, "svm-c", s.SVM.C, "the SVMs' penalty (default: chosen by cross-validation)")
	flags.Float64Var(&s.SVM.Gamma, "svm-gamma", s.SVM.Gamma, "the SVMs' kernel width (default: chosen by cross-validation)")
	flags.IntVar(&s.SVM.MaxPerClass, "svm-max-per-class", s.SVM.MaxPerClass, "most proteins of either class that a term's SVM is trained on")
	return s
}
