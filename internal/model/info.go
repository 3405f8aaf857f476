package model

import (
	"encoding/json"
	"fmt"
	"regexp"
	"time"

	"rnago/internal/data/provenance"
	"rnago/internal/evidence/support"
)

// Info says how a model was made.
type Info struct {
	// Version is the time of creation and a hash of the contents, such as 20270102T091500Z-3f9a1c0b7d2e.
	Version   string              `json:"version"`
	Method    string              `json:"method"`
	Created   time.Time           `json:"created"`
	GORelease string              `json:"go_release"`
	Seed      uint64              `json:"seed"`
	Settings  json.RawMessage     `json:"settings"`
	Sources   []provenance.Report `json:"sources"`
	// These count the nodes that have evidence, and the terms that are scored.
	MiRNAs   int `json:"mirnas"`
	LncRNAs  int `json:"lncrnas"`
	Proteins int `json:"proteins"`
	Terms    int `json:"terms"`
	// HasTables is set if the model holds the interaction tables that explanations of miRNAs need.
	HasTables bool     `json:"has_tables"`
	Quantized bool     `json:"quantized"`
	Figures   []Figure `json:"figures"`
	// RoleFigures say how often the short lists of held-out cases name what those do.
	RoleFigures []support.Figure `json:"role_figures,omitempty"`
}

// A Figure is one method's cross-validated accuracy in biological process, on the model's own data.
type Figure struct {
	Benchmark  string  `json:"benchmark"`
	Method     string  `json:"method"`
	Cases      int     `json:"cases"`
	Fmax       float64 `json:"fmax"`
	FmaxLow    float64 `json:"fmax_low"`
	FmaxHigh   float64 `json:"fmax_high"`
	TermAUC    float64 `json:"term_auc"`    // 0 if too few RNAs share a term
	MatchedAUC float64 `json:"matched_auc"` // likewise
}

var versionPattern = regexp.MustCompile(`^\d{8}T\d{6}Z-[0-9a-f]{12}$`)

var infoPart = Part[Info]{"info", func(_ *Model, data []byte) (info Info, err error) {
	if err = json.Unmarshal(data, &info); err == nil && !versionPattern.MatchString(info.Version) {
		err = fmt.Errorf("%.40q is no version", info.Version)
	}
	return info, err
}}
