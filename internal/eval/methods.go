package eval

import (
	"fmt"
	"slices"

	"rnago/internal/method"
	"rnago/internal/method/baseline"
)

// MethodNames lists the methods that can be evaluated.
func MethodNames() []method.Name { return slices.Concat(method.Names, baseline.Names()) }

// lookup takes one of [MethodNames].
func lookup(name method.Name) method.Method {
	if m, ok := method.Lookup(name); ok {
		return m.Embed
	}
	m, _ := baseline.Lookup(name)
	return m
}

// A Variant is a method with the evidence and dimensions that it was given.
type Variant struct {
	Method     method.Name `json:"method"`
	Network    Network     `json:"network"`
	Dimensions int         `json:"dimensions,omitempty"` // set only in a sweep
}

// IsBaseline reports whether the method is one of the frequency baselines.
func (c Variant) IsBaseline() bool { return slices.Contains(baseline.Baselines, c.Method) }

// String leaves out what is the default.
func (c Variant) String() string {
	name := string(c.Method)
	if c.Dimensions != 0 {
		name += fmt.Sprintf(" d=%d", c.Dimensions)
	}
	if c.Network != Full {
		name += " " + string(c.Network)
	}
	return name
}

// variants lists the plan's methods and then the baselines.
func (p Plan) variants(network Network) (all []Variant) {
	sweep := p.Sweep
	if len(sweep) == 0 {
		sweep = []int{0}
	}
	for _, name := range p.Methods {
		for _, dimensions := range sweep {
			if c := (Variant{name, network, dimensions}); !c.IsBaseline() {
				all = append(all, c)
			}
		}
	}
	for _, name := range baseline.Baselines {
		all = append(all, Variant{Method: name, Network: network})
	}
	return all
}
