//go:build !linux

package classifier

func preferHugePages([]float32) {}
