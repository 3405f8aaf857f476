// Package saddlepoint approximates the p-value of a stratified permutation test, by the double saddlepoint
// method of Skovgaard (1987). Unlike the normal approximation it holds far into the tail of a skewed statistic.
package saddlepoint

import "math"

// A Stratum is units that each have a value and a weight, which is a whole number. Under the null hypothesis
// each unit draws its weight from those of the stratum, given that the weights keep their total.
// If all weights are 0 or 1, that is a random permutation of them.
type Stratum struct {
	Values []Value
	Shares []float64 // of the units that have each weight, from 0 up
}

// A Value is one that Count units have.
type Value struct{ Value, Count float64 }

// A tilted stratum has its probabilities multiplied by exp(weight * (t*value + u)).
type tilted struct {
	Stratum
	least, most int     // weight
	total       float64 // of the weights
	u           float64
	// The cumulant generating function of the statistic and the total, and its derivatives.
	k, kt, ku, ktt, ktu, kuu float64
	untiltedKuu              float64
}

func (s *tilted) tilt(t, u float64) {
	s.u, s.k, s.kt, s.ku, s.ktt, s.ktu, s.kuu = u, 0, 0, 0, 0, 0, 0
	for _, v := range s.Values {
		// The powers are taken from the end at which they are largest, so that none overflows.
		step, first, by := t*v.Value+u, s.least, 1
		if step > 0 {
			first, by = s.most, -1
		}
		var m0, m1, m2 float64
		ratio, power := math.Exp(-math.Abs(step)), 1.0
		for i := range s.most - s.least + 1 {
			mass, d := s.Shares[first+by*i]*power, float64(by*i)
			m0, m1, m2, power = m0+mass, m1+mass*d, m2+mass*d*d, power*ratio
		}
		m1 /= m0
		mean, variance := v.Count*(float64(first)+m1), v.Count*(m2/m0-m1*m1)
		s.k += v.Count * (step*float64(first) + math.Log(m0))
		s.ku, s.kt = s.ku+mean, s.kt+mean*v.Value
		s.kuu, s.ktu, s.ktt = s.kuu+variance, s.ktu+variance*v.Value, s.ktt+variance*v.Value*v.Value
	}
}

// solve finds where a rising function is 0, starting from x, where eval has given its value and slope. Newton's method
// is kept from overshooting by bisection, and by a limit on its step. If the function only nears 0, solve stops on the way.
func solve(x, value, slope, maxStep, tolerance float64, eval func(x float64) (value, slope float64)) float64 {
	const maxSteps = 60
	low, high := math.Inf(-1), math.Inf(1)
	for i := 0; i < maxSteps && math.Abs(value) > tolerance; i++ {
		if value < 0 {
			low = x
		} else {
			high = x
		}
		step := min(math.Abs(value/slope), maxStep)
		if step == maxStep {
			maxStep *= 2
		}
		if x -= math.Copysign(step, value); x <= low || x >= high {
			x = (low + high) / 2
		}
		value, slope = eval(x)
	}
	return x
}

// Tail returns about the probability that the sum of weight times value, over all units, is at least x.
// Below two standard deviations above the mean, it is the normal approximation.
func Tail(strata []Stratum, x float64) float64 {
	var all []tilted
	var mean, variance, largest float64
	for _, stratum := range strata {
		s := tilted{Stratum: stratum, least: len(stratum.Shares)}
		for weight, share := range s.Shares {
			if share > 0 {
				s.least, s.most = min(s.least, weight), weight
			}
		}
		if s.tilt(0, 0); s.least == s.most { // no permutation changes its part
			x -= s.kt
			continue
		}
		s.total, s.untiltedKuu = s.ku, s.kuu
		all, mean, variance = append(all, s), mean+s.kt, variance+s.ktt-s.ktu*s.ktu/s.kuu
		for _, v := range s.Values {
			largest = max(largest, math.Abs(v.Value)*float64(s.most))
		}
	}
	const tolerance = 1e-4
	if variance <= 1e-9*largest*largest {
		return 1
	} else if z := (x - mean) / math.Sqrt(variance); z < 2 {
		return normalTail(z)
	}
	var k, determinants, last float64
	t := solve(0, mean-x, variance, 4/largest, tolerance*math.Sqrt(variance), func(t float64) (_, _ float64) {
		k, mean, variance, determinants = 0, 0, 0, 1
		for i := range all {
			s := &all[i]
			s.tilt(t, s.u-(t-last)*s.ktu/s.kuu)
			solve(s.u, s.ku-s.total, s.kuu, 2/float64(s.most), tolerance, func(u float64) (_, _ float64) {
				s.tilt(t, u)
				return s.ku - s.total, s.kuu
			})
			s.kuu = max(s.kuu, math.SmallestNonzeroFloat32)
			slope := s.ktu / s.kuu
			k, mean, variance = k+s.k-s.u*s.total, mean+s.kt-slope*(s.ku-s.total), variance+s.ktt-s.ktu*slope
			determinants *= s.kuu / s.untiltedKuu
		}
		last = t
		return mean - x, variance
	})
	// Near the largest possible sum few permutations are left and the formula fails. The bound is that of Chernoff,
	// over the chance of the totals.
	w := math.Sqrt(2 * max(t*x-k, 0))
	bound := math.Exp(-w * w / 2)
	for _, s := range all {
		bound *= max(1, math.Sqrt(2*math.Pi*s.untiltedKuu))
	}
	if v := t * math.Sqrt(variance*determinants); v > 0 && w > 0 {
		bound = min(bound, normalTail(w+math.Log(v/w)/w))
	}
	return min(bound, 1)
}

func normalTail(z float64) float64 { return math.Erfc(z/math.Sqrt2) / 2 }
