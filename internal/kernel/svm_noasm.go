//go:build !amd64 || noasm

package kernel

var (
	stepAndSelect = stepAndSelectPortable
	selectPartner = selectPartnerPortable
	sparseDots    = sparseDotsPortable
)
