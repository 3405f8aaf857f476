package method

import (
	"fmt"

	"rnago/classifier"
	"rnago/embedding"
	"rnago/internal/network"
)

// Settings steer training. A method uses those of the parts that it is built from.
type Settings struct {
	// Seed replaces the seeds of the parts.
	Seed     uint64
	Network  network.Options
	Walk     embedding.WalkOptions
	DNGR     embedding.DNGROptions
	Spectral embedding.SpectralOptions
	SVM      classifier.Options
}

// DefaultSettings train any method on the human data in minutes.
func DefaultSettings() Settings {
	return Settings{
		Seed:     1,
		Network:  network.DefaultOptions(),
		Walk:     embedding.DefaultWalkOptions(),
		DNGR:     embedding.DefaultDNGROptions(),
		Spectral: embedding.DefaultSpectralOptions(),
		SVM:      classifier.DefaultOptions(),
	}
}

// SetDimensions sets the length of the vectors, whichever embedding is used.
func (s *Settings) SetDimensions(n int) {
	s.Walk.Dimensions, s.DNGR.Dimensions, s.Spectral.Dimensions = n, n, n
}

func (s Settings) svm() classifier.Options {
	s.SVM.Seed = s.Seed
	return s.SVM
}

// Validate reports the first setting that is out of range, so that training fails before it starts.
func (s Settings) Validate() error {
	type bound struct {
		name        string
		value, most int
	}
	bounds := []bound{
		{"neighbours", s.Network.Neighbors, 10_000},
		{"dimensions", s.Walk.Dimensions, 4096},
		{"dimensions", s.DNGR.Dimensions, 4096},
		{"dimensions", s.Spectral.Dimensions, 4096},
		{"walks", s.Walk.Walks, 10_000},
		{"walk length", s.Walk.Length, 10_000},
		{"window", s.Walk.Window, 1000},
		{"epochs", s.DNGR.Epochs, 10_000},
		{"restart steps", s.DNGR.Restart.Steps, 100},
	}
	for _, width := range s.DNGR.Hidden {
		bounds = append(bounds, bound{"a layer's width", width, 20_000})
	}
	for _, b := range bounds {
		if b.value < 1 || b.value > b.most {
			return fmt.Errorf("%s must be from 1 to %d, not %d", b.name, b.most, b.value)
		}
	}
	if p := s.DNGR.Restart.Continue; !(p > 0 && p <= 1) {
		return fmt.Errorf("the probability of continuing must be above 0 and at most 1, not %g", p)
	}
	return s.SVM.Validate()
}
