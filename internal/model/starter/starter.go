// Package starter holds the model that rnago uses when it is given no store.
package starter

import (
	_ "embed"
	"sync"

	"rnago/internal/model"
	"rnago/internal/model/modelfile"
)

// MaxBytes limits the starter, since every binary and clone carries it.
const MaxBytes = 32_000_000

//go:embed starter.rnago
var stored []byte

var decoded = sync.OnceValues(func() (*model.Model, error) { return modelfile.Open(stored) })

// Model returns the starter, whose parts are decoded on first use. A test verifies it.
func Model() (*model.Model, error) { return decoded() }
