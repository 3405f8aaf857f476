// Package fdr adjusts p-values for the number of tests.
package fdr

// BenjaminiHochberg returns the false discovery rates of n ascending p-values (Benjamini and Hochberg, 1995).
func BenjaminiHochberg(n int, p func(i int) float64) []float64 {
	rates, least := make([]float64, n), 1.0
	for i := n - 1; i >= 0; i-- {
		least = min(least, p(i)*float64(n)/float64(i+1))
		rates[i] = least
	}
	return rates
}
