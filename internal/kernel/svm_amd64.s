//go:build !noasm

#include "textflag.h"

DATA laneNumbers<>+0(SB)/8, $0x0000000100000000
DATA laneNumbers<>+8(SB)/8, $0x0000000300000002
DATA laneNumbers<>+16(SB)/8, $0x0000000500000004
DATA laneNumbers<>+24(SB)/8, $0x0000000700000006
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $32

#define BROADCAST(bits, x, y) \
	MOVL         $bits, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTD x, y

// REDUCE folds the lanes of y with op, leaving the result in all of them.
#define REDUCE(op, y) \
	VPERM2F128 $1, y, y, Y0; \
	op         Y0, y, y;     \
	VPSHUFD    $0x4e, y, Y0; \
	op         Y0, y, y;     \
	VPSHUFD    $0xb1, y, Y0; \
	op         Y0, y, y

// An arg-max keeps each lane's best value in Y15 and its index in Y14 (-1 until one is found).
// Y13 holds the current indices and Y12 their increment.
#define ARGMAX_BEGIN \
	VPCMPEQD Y14, Y14, Y14;         \
	VMOVDQU  laneNumbers<>(SB), Y13; \
	BROADCAST(8, X12, Y12)

#define ARGMAX_OFFER(y) \
	VCMPPS    $0x1e, Y15, y, Y2; \
	VMAXPS    Y15, y, Y15;       \
	VBLENDVPS Y2, Y13, Y14, Y14; \
	VPADDD    Y12, Y13, Y13

// ARGMAX_END leaves in AX the lowest index among the lanes that hold the best value.
#define ARGMAX_END \
	VMOVAPS Y15, Y1;          \
	REDUCE(VMAXPS, Y1);       \
	VCMPPS  $4, Y15, Y1, Y1;  \
	VPOR    Y1, Y14, Y14;     \
	REDUCE(VPMINUD, Y14);     \
	VMOVD   X14, AX;          \
	MOVLQSX AX, AX

// func stepAndSelectAVX2(gradient, first, second, barrier []float32, step float32) int
TEXT ·stepAndSelectAVX2(SB), NOSPLIT, $0-112
	MOVQ         gradient_base+0(FP), DI
	MOVQ         gradient_len+8(FP), CX
	MOVQ         first_base+24(FP), SI
	MOVQ         second_base+48(FP), DX
	MOVQ         barrier_base+72(FP), BX
	VBROADCASTSS step+96(FP), Y11
	BROADCAST(0xff800000, X15, Y15) // -Inf
	ARGMAX_BEGIN
	XORQ         AX, AX
	PCALIGN      $64

loop:
	VMOVUPS      (SI)(AX*4), Y0
	VSUBPS       (DX)(AX*4), Y0, Y0
	VFNMADD213PS (DI)(AX*4), Y11, Y0
	VMOVUPS      Y0, (DI)(AX*4)
	VADDPS       (BX)(AX*4), Y0, Y0
	ARGMAX_OFFER(Y0)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          loop

	ARGMAX_END
	MOVQ AX, ret+104(FP)
	VZEROUPPER
	RET

// func selectPartnerAVX2(gradient, similarity, barrier []float32, top, minCurvature float32) (index int, widest float32)
TEXT ·selectPartnerAVX2(SB), NOSPLIT, $0-92
	MOVQ         gradient_base+0(FP), DI
	MOVQ         gradient_len+8(FP), CX
	MOVQ         similarity_base+24(FP), SI
	MOVQ         barrier_base+48(FP), BX
	VBROADCASTSS top+72(FP), Y11
	VBROADCASTSS minCurvature+76(FP), Y10
	BROADCAST(0x3f800000, X9, Y9) // 1
	VXORPS       Y8, Y8, Y8       // 0
	VXORPS       Y7, Y7, Y7       // widest gap
	VXORPS       Y15, Y15, Y15
	ARGMAX_BEGIN
	XORQ         AX, AX
	PCALIGN      $64

loop:
	VSUBPS (DI)(AX*4), Y11, Y0
	VADDPS (BX)(AX*4), Y0, Y0
	VMAXPS Y8, Y0, Y0
	VMAXPS Y0, Y7, Y7
	VSUBPS (SI)(AX*4), Y9, Y1
	VMAXPS Y10, Y1, Y1
	VMULPS Y0, Y0, Y0
	VDIVPS Y1, Y0, Y0
	ARGMAX_OFFER(Y0)
	ADDQ   $8, AX
	CMPQ   AX, CX
	JLT    loop

	ARGMAX_END
	MOVQ   AX, index+80(FP)
	REDUCE(VMAXPS, Y7)
	VMOVSS X7, widest+88(FP)
	VZEROUPPER
	RET

// func sparseDotsAVX2(sums *[32]float32, indices []int32, values, dense []float32) (inRange bool)
TEXT ·sparseDotsAVX2(SB), NOSPLIT, $0-81
	MOVQ   indices_base+8(FP), SI
	MOVQ   indices_len+16(FP), CX
	MOVQ   values_base+32(FP), BX
	MOVQ   dense_base+56(FP), DI
	MOVQ   dense_len+64(FP), R8
	SHRQ   $5, R8                  // rows
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	XORQ   AX, AX
	JMP    test

loop:
	MOVLQSX      (SI)(AX*4), DX
	CMPQ         DX, R8
	JCC          done
	SHLQ         $7, DX
	VBROADCASTSS (BX)(AX*4), Y0
	VFMADD231PS  (DI)(DX*1), Y0, Y1
	VFMADD231PS  32(DI)(DX*1), Y0, Y2
	VFMADD231PS  64(DI)(DX*1), Y0, Y3
	VFMADD231PS  96(DI)(DX*1), Y0, Y4
	INCQ         AX

test:
	CMPQ AX, CX
	JLT  loop

done:
	CMPQ    AX, CX
	SETEQ   inRange+80(FP)
	MOVQ    sums+0(FP), DX
	VMOVUPS Y1, (DX)
	VMOVUPS Y2, 32(DX)
	VMOVUPS Y3, 64(DX)
	VMOVUPS Y4, 96(DX)
	VZEROUPPER
	RET
