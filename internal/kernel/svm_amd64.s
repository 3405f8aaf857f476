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

// func selectPartnerAVX2(gradient, similarity, barrier []float32, top, minCurvature float32) int
TEXT ·selectPartnerAVX2(SB), NOSPLIT, $0-88
	MOVQ         gradient_base+0(FP), DI
	MOVQ         gradient_len+8(FP), CX
	MOVQ         similarity_base+24(FP), SI
	MOVQ         barrier_base+48(FP), BX
	VBROADCASTSS top+72(FP), Y11
	VBROADCASTSS minCurvature+76(FP), Y10
	BROADCAST(0x3f800000, X9, Y9) // 1
	VXORPS       Y8, Y8, Y8       // 0
	VXORPS       Y15, Y15, Y15
	ARGMAX_BEGIN
	XORQ         AX, AX
	PCALIGN      $64

loop:
	VSUBPS (DI)(AX*4), Y11, Y0
	VADDPS (BX)(AX*4), Y0, Y0
	VMAXPS Y8, Y0, Y0
	VSUBPS (SI)(AX*4), Y9, Y1
	VMAXPS Y10, Y1, Y1
	VMULPS Y0, Y0, Y0
	VDIVPS Y1, Y0, Y0
	ARGMAX_OFFER(Y0)
	ADDQ   $8, AX
	CMPQ   AX, CX
	JLT    loop

	ARGMAX_END
	MOVQ AX, ret+80(FP)
	VZEROUPPER
	RET

// ADD_ROW adds values[AX+k] times row indices[AX+k] to two registers.
#define ADD_ROW(k, low, high) \
	MOVWQZX      (2*k)(SI)(AX*2), DX;  \
	CMPQ         DX, R8;               \
	JCC          done;                 \
	SHLQ         $6, DX;               \
	VBROADCASTSS (4*k)(BX)(AX*4), Y8;  \
	VMULPS       (DI)(DX*1), Y8, Y9;   \
	VMULPS       32(DI)(DX*1), Y8, Y8; \
	VADDPS       Y9, low, low;         \
	VADDPS       Y8, high, high

#define ZERO(low, high) \
	VXORPS low, low, low; \
	VXORPS high, high, high

// func sparseDotsAVX2(sums *[16]float32, indices []uint16, values, dense []float32) (inRange bool)
TEXT ·sparseDotsAVX2(SB), NOSPLIT, $0-81
	MOVQ indices_base+8(FP), SI
	MOVQ indices_len+16(FP), CX
	MOVQ values_base+32(FP), BX
	MOVQ dense_base+56(FP), DI
	MOVQ dense_len+64(FP), R8
	SHRQ $4, R8                  // rows
	LEAQ -3(CX), R9
	XORQ AX, AX
	ZERO(Y0, Y1)
	ZERO(Y2, Y3)
	ZERO(Y4, Y5)
	ZERO(Y6, Y7)

fours:
	CMPQ AX, R9
	JGE  ones
	ADD_ROW(0, Y0, Y1)
	ADD_ROW(1, Y2, Y3)
	ADD_ROW(2, Y4, Y5)
	ADD_ROW(3, Y6, Y7)
	ADDQ $4, AX
	JMP  fours

ones:
	CMPQ AX, CX
	JGE  done
	ADD_ROW(0, Y0, Y1)
	INCQ AX
	JMP  ones

done:
	CMPQ    AX, CX
	SETEQ   inRange+80(FP)
	VADDPS  Y2, Y0, Y0
	VADDPS  Y3, Y1, Y1
	VADDPS  Y6, Y4, Y4
	VADDPS  Y7, Y5, Y5
	VADDPS  Y4, Y0, Y0
	VADDPS  Y5, Y1, Y1
	MOVQ    sums+0(FP), DX
	VMOVUPS Y0, (DX)
	VMOVUPS Y1, 32(DX)
	VZEROUPPER
	RET

// ADD_ONE adds values[AX+k] times dense[indices[AX+k]] to a register.
#define ADD_ONE(k, sum) \
	MOVWQZX (2*k)(SI)(AX*2), DX;     \
	CMPQ    DX, R8;                  \
	JCC     done;                    \
	VMOVSS  (DI)(DX*4), X4;          \
	VMULSS  (4*k)(BX)(AX*4), X4, X4; \
	VADDSS  X4, sum, sum

// func sparseDotAVX2(indices []uint16, values, dense []float32) (sum float32, inRange bool)
TEXT ·sparseDotAVX2(SB), NOSPLIT, $0-77
	MOVQ indices_base+0(FP), SI
	MOVQ indices_len+8(FP), CX
	MOVQ values_base+24(FP), BX
	MOVQ dense_base+48(FP), DI
	MOVQ dense_len+56(FP), R8
	LEAQ -3(CX), R9
	XORQ AX, AX
	ZERO(X0, X1)
	ZERO(X2, X3)

fours:
	CMPQ       AX, R9
	JGE        ones
	PREFETCHT0 1024(SI)(AX*2)
	PREFETCHT0 2048(BX)(AX*4)
	ADD_ONE(0, X0)
	ADD_ONE(1, X1)
	ADD_ONE(2, X2)
	ADD_ONE(3, X3)
	ADDQ       $4, AX
	JMP        fours

ones:
	CMPQ AX, CX
	JGE  done
	ADD_ONE(0, X0)
	INCQ AX
	JMP  ones

done:
	CMPQ   AX, CX
	SETEQ  inRange+76(FP)
	VADDSS X1, X0, X0
	VADDSS X3, X2, X2
	VADDSS X2, X0, X0
	VMOVSS X0, sum+72(FP)
	RET
