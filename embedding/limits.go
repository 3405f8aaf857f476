package embedding

import (
	"cmp"
	"fmt"
	"slices"
)

// Limits on options, far above any published use.
const (
	maxDimensions = 4096
	maxLayerWidth = 16384
	maxLayers     = 16
	maxWalks      = 10000
	maxWalkLength = 10000
	maxWindow     = 128
	maxSteps      = 100
	maxEpochs     = 10000
	maxBatch      = 8192
	maxBias       = 100
	maxTypes      = 8
)

func within[T int | float64](name string, value, least, most T) error {
	if least <= value && value <= most {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, least, most, value)
}

func checkDimensions(dimensions int) error { return within("dimensions", dimensions, 1, maxDimensions) }

func checkTypes(g *Graph, types []uint8) error {
	if len(types) != g.Len() || slices.ContainsFunc(types, func(t uint8) bool { return t >= maxTypes }) {
		return fmt.Errorf("each of the %d nodes needs a type below %d", g.Len(), maxTypes)
	}
	return nil
}

// Validate reports the first option that is out of range.
func (o WalkOptions) Validate() error {
	return cmp.Or(
		within("walks", o.Walks, 1, maxWalks),
		within("walk length", o.Length, 2, maxWalkLength),
		within("window", o.Window, 1, maxWindow),
		checkDimensions(o.Dimensions))
}

// Validate reports the first option that is out of range.
func (o Node2VecOptions) Validate() error {
	return cmp.Or(o.WalkOptions.Validate(), within("p", o.P, 1.0/maxBias, maxBias), within("q", o.Q, 1.0/maxBias, maxBias))
}

// Validate reports the first option that is out of range.
func (o RestartOptions) Validate() error {
	if o.Keep < 0 {
		return fmt.Errorf("entries to keep must be 0 (all) or more, not %d", o.Keep)
	}
	return cmp.Or(within("steps", o.Steps, 1, maxSteps), within("probability to continue", o.Continue, 0.01, 1))
}

// Validate reports the first option that is out of range.
func (o DNGROptions) Validate() error {
	err := cmp.Or(
		o.Restart.Validate(),
		checkDimensions(o.Dimensions),
		within("hidden layers", len(o.Hidden), 0, maxLayers),
		within("epochs", o.Epochs, 1, maxEpochs),
		within("batch", o.Batch, 1, maxBatch),
		within("noise", o.Noise, 0, 0.99),
		within("learning rate", o.Rate, 1e-9, 1))
	for _, width := range o.Hidden {
		err = cmp.Or(err, within("a layer's width", width, 1, maxLayerWidth))
	}
	return err
}

// Validate reports the first option that is out of range.
func (o SpectralOptions) Validate() error {
	return cmp.Or(o.Restart.Validate(), checkDimensions(o.Dimensions))
}
