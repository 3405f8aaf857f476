//go:build !amd64 || noasm

package kernel

func assemblySets() []set { return nil }
