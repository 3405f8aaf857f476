package method

import (
	"cmp"

	"rnago/classifier"
	"rnago/embedding"
	"rnago/internal/data/network"
	"rnago/internal/method/scoring"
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

// used gives each part the seed.
func (s Settings) used() UsedSettings {
	s.Walk.Seed, s.DNGR.Seed, s.Spectral.Seed, s.SVM.Seed = s.Seed, s.Seed, s.Seed, s.Seed
	return UsedSettings{s, map[scoring.SpaceName]classifier.Options{}}
}

// Validate reports the first setting that is out of range, so that training fails before it starts.
func (s Settings) Validate() error {
	return cmp.Or(s.Network.Validate(), s.Walk.Validate(), s.DNGR.Validate(), s.Spectral.Validate(), s.SVM.Validate())
}
