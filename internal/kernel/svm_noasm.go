//go:build !amd64 || noasm

package kernel

var (
	stepAndSelect = stepAndSelectPortable
	selectPartner = selectPartnerPortable
	sparseDot     = sparseDotPortable
	sparseDots    = sparseDotsPortable
)
