//go:build !purego

// Kernels on vectors of any length; portable.go says what each computes.

#include "textflag.h"

// Eight lanes of ones, then eight of zeros.
DATA lanes<>+0(SB)/8, $-1
DATA lanes<>+8(SB)/8, $-1
DATA lanes<>+16(SB)/8, $-1
DATA lanes<>+24(SB)/8, $-1
GLOBL lanes<>(SB), RODATA|NOPTR, $64

// Rounds CX down to a multiple of 8, and sets Y14 to the mask of the lanes cut off.
#define SPLIT_TAIL \
	MOVQ    CX, AX;            \
	ANDQ    $-8, CX;           \
	SUBQ    CX, AX;            \
	NEGQ    AX;                \
	LEAQ    lanes<>(SB), BX;   \
	VMOVUPS 32(BX)(AX*4), Y14

#define ZERO_SUMS VXORPS Y0, Y0, Y0; VXORPS Y1, Y1, Y1; VXORPS Y2, Y2, Y2; VXORPS Y3, Y3, Y3

// Goes to label unless n more numbers follow index AX.
#define NEED(n, label) LEAQ n(AX), BX; CMPQ BX, CX; JGT label

#define DOT(at, sum) VMOVUPS at(SI)(AX*4), Y4; VFMADD231PS at(DI)(AX*4), Y4, sum

TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ a_base+0(FP), SI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), DI
	SPLIT_TAIL
	ZERO_SUMS
	TESTQ AX, AX
	JEQ   by32
	VMASKMOVPS (SI)(CX*4), Y14, Y4
	VMASKMOVPS (DI)(CX*4), Y14, Y5
	VMULPS     Y4, Y5, Y3
	XORL       AX, AX

by32:
	NEED(32, by8)
	DOT(0, Y0); DOT(32, Y1); DOT(64, Y2); DOT(96, Y3)
	MOVQ BX, AX
	JMP  by32

by8:
	NEED(8, done)
	DOT(0, Y0)
	MOVQ BX, AX
	JMP  by8

done:
	VADDPS       Y1, Y0, Y0
	VADDPS       Y3, Y2, Y2
	VADDPS       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

#define AXPY(at) \
	VMOVUPS     at(DI)(AX*4), Y1;     \
	VFMADD231PS at(SI)(AX*4), Y0, Y1; \
	VMOVUPS     Y1, at(DI)(AX*4)

TEXT ·axpyAVX2(SB), NOSPLIT, $0-56
	VBROADCASTSS alpha+0(FP), Y0
	MOVQ x_base+8(FP), SI
	MOVQ x_len+16(FP), CX
	MOVQ y_base+32(FP), DI
	XORL AX, AX

by32:
	NEED(32, by8)
	AXPY(0); AXPY(32); AXPY(64); AXPY(96)
	MOVQ BX, AX
	JMP  by32

by8:
	NEED(8, by1)
	AXPY(0)
	MOVQ BX, AX
	JMP  by8

by1: // masked stores are slow on AMD
	NEED(1, done)
	VMOVSS      (DI)(AX*4), X1
	VFMADD231SS (SI)(AX*4), X0, X1
	VMOVSS      X1, (DI)(AX*4)
	MOVQ        BX, AX
	JMP         by1

done:
	VZEROUPPER
	RET

// The number of codes is a positive multiple of 8.
TEXT ·addCodesAVX2(SB), NOSPLIT, $0-56
	VBROADCASTSS scale+0(FP), Y0
	MOVQ codes_base+8(FP), SI
	MOVQ codes_len+16(FP), CX
	MOVQ y_base+32(FP), DI
	XORL AX, AX

by8:
	VPMOVSXBD   (SI)(AX*1), Y1
	VPABSD      Y1, Y2
	VPMADDWD    Y1, Y2, Y1 // the upper halves of |c| are 0, so this is c * |c|
	VCVTDQ2PS   Y1, Y1
	VFMADD213PS (DI)(AX*4), Y0, Y1
	VMOVUPS     Y1, (DI)(AX*4)
	ADDQ        $8, AX
	CMPQ        AX, CX
	JLT         by8
	VZEROUPPER
	RET

// Adds Y4 times the numbers at index AX of four rows to their sums.
#define DOT_FOUR \
	VFMADD231PS (R8)(AX*4), Y4, Y0;  \
	VFMADD231PS (R9)(AX*4), Y4, Y1;  \
	VFMADD231PS (R10)(AX*4), Y4, Y2; \
	VFMADD231PS (R11)(AX*4), Y4, Y3

// Past the end the last row is used again, so every row is summed in the same order.
#define ROW_AFTER(previous, k, row) \
	LEAQ    (previous)(DX*4), row; \
	CMPQ    R12, $k;               \
	CMOVQLE previous, row

TEXT ·mulVecAVX2(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R12
	MOVQ data_base+24(FP), R8
	MOVQ stride+48(FP), DX
	MOVQ x_base+56(FP), SI
	MOVQ x_len+64(FP), CX
	SPLIT_TAIL
	MOVQ  AX, R13
	TESTQ R13, R13
	JEQ   rows
	VMASKMOVPS (SI)(CX*4), Y14, Y5

rows:
	TESTQ R12, R12
	JEQ   done
	ROW_AFTER(R8, 1, R9); ROW_AFTER(R9, 2, R10); ROW_AFTER(R10, 3, R11)
	ZERO_SUMS
	XORL AX, AX

by8:
	NEED(8, tail)
	VMOVUPS (SI)(AX*4), Y4
	DOT_FOUR
	MOVQ BX, AX
	JMP  by8

tail:
	TESTQ   R13, R13
	JEQ     sum
	VMOVAPS Y5, Y4
	DOT_FOUR

sum:
	VHADDPS      Y1, Y0, Y0
	VHADDPS      Y3, Y2, Y2
	VHADDPS      Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	CMPQ         R12, $4
	JLT          last
	VMOVUPS      X0, (DI)
	ADDQ         $16, DI
	LEAQ         (R11)(DX*4), R8
	SUBQ         $4, R12
	JMP          rows

last:
	VMOVSS  X0, (DI)
	VPSRLDQ $4, X0, X0
	ADDQ    $4, DI
	DECQ    R12
	JNE     last

done:
	VZEROUPPER
	RET

// Y2 *= 2^n, by adding n to the exponent of 1.0 in Y14.
#define TIMES_POWER_OF_TWO(n) VPSLLD $23, n, n; VPADDD Y14, n, n; VMULPS n, Y2, Y2

// With n = round(x / ln 2) and r = x - n ln 2, exp(x) = 2^n exp(r); and as
// |r| < 0.35, Taylor's series to the sixth power is enough. ln 2 is split so that
// n times its first part is exact (Cody and Waite 1980). len(x) is a multiple of 8.
TEXT ·expAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX

	// All scalars are loaded first: SSE after AVX is slow.
	MOVSS $(-87.0), X4                // expFloor
	MOVSS $(89.0), X5                 // overflows to infinity
	MOVSS $(1.4426950408889634), X6   // 1 / ln 2
	MOVSS $(0.693359375), X7          // ln 2, first part
	MOVSS $(-2.1219444005469e-4), X8  // ln 2, the rest
	MOVSS $(1.388888888888889e-3), X9 // 1/6!, and so on
	MOVSS $(8.333333333333333e-3), X10
	MOVSS $(4.166666666666666e-2), X11
	MOVSS $(0.1666666666666667), X12
	MOVSS $(0.5), X13
	MOVSS $(1.0), X14
	VBROADCASTSS X4, Y4;   VBROADCASTSS X5, Y5;   VBROADCASTSS X6, Y6;   VBROADCASTSS X7, Y7
	VBROADCASTSS X8, Y8;   VBROADCASTSS X9, Y9;   VBROADCASTSS X10, Y10; VBROADCASTSS X11, Y11
	VBROADCASTSS X12, Y12; VBROADCASTSS X13, Y13; VBROADCASTSS X14, Y14
	XORL AX, AX

by8:
	NEED(8, done)
	VMOVUPS      (SI)(AX*4), Y0
	VCMPPS       $0x11, Y4, Y0, Y3 // lanes below the floor
	VANDNPS      Y0, Y3, Y0
	VMINPS       Y0, Y5, Y0        // this order keeps a NaN
	VMULPS       Y6, Y0, Y1
	VROUNDPS     $0, Y1, Y1
	VFNMADD231PS Y7, Y1, Y0
	VFNMADD231PS Y8, Y1, Y0
	VMOVAPS      Y9, Y2
	VFMADD213PS  Y10, Y0, Y2
	VFMADD213PS  Y11, Y0, Y2
	VFMADD213PS  Y12, Y0, Y2
	VFMADD213PS  Y13, Y0, Y2
	VFMADD213PS  Y14, Y0, Y2
	VFMADD213PS  Y14, Y0, Y2

	// 2^n comes in two factors, because 2^128 is no float32.
	VCVTPS2DQ Y1, Y1
	VPSRAD    $1, Y1, Y0
	VPSUBD    Y0, Y1, Y1
	TIMES_POWER_OF_TWO(Y0)
	TIMES_POWER_OF_TWO(Y1)
	VANDNPS   Y2, Y3, Y2
	VMOVUPS   Y2, (SI)(AX*4)
	MOVQ      BX, AX
	JMP       by8

done:
	VZEROUPPER
	RET

// EACH_LINE runs step on each cache line of the CX bytes at SI.
#define EACH_LINE(step) \
	ADDQ SI, CX;          \
	ANDQ $-64, SI;        \
line:                     \
	step;                 \
	ADDQ $64, SI;         \
	CMPQ SI, CX;          \
	JCS  line

#define TO_READ PREFETCHT1 (SI)
#define TO_WRITE WORD $0x0d0f; BYTE $0x0e // PREFETCHW (SI)

TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ bytes+8(FP), CX
	EACH_LINE(TO_READ)
	RET

TEXT ·prefetchToWrite(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ bytes+8(FP), CX
	EACH_LINE(TO_WRITE)
	RET
