//go:build !purego

// Kernels over a Group of matrix rows; portable.go says what each computes. A stride is a
// positive multiple of 16 numbers.
//
// Throughout, R0 is the matrix, R1 the bytes in a row, R2 the numbers left, R3 the row ids,
// and R8 to R13 are the places in the group's rows.

#include "textflag.h"
#include "neon_arm64.h"

#define ROW(k, address) MOVWU (4*k)(R3), address; MADD R1, R0, address, address

#define GROUP_ARGUMENTS \
	MOVD data+0(FP), R0;   \
	MOVD stride+8(FP), R2; \
	MOVD rows+16(FP), R3;  \
	LSL  $2, R2, R1;       \
	ROW(0, R8); ROW(1, R9); ROW(2, R10); ROW(3, R11); ROW(4, R12); ROW(5, R13)

// Prefetches never fault, so the ids ahead need no check.
#define AHEAD(a, b, c) MOVD ahead+24(FP), R3; ROW(a, R14); ROW(b, R15); ROW(c, R7)

#define FETCH(address) PRFM (address), PLDL2KEEP; ADD $64, address
#define FETCH_AHEAD    FETCH(R14); FETCH(R15); FETCH(R7)

// Two sums for each row hide the latency of addition.
#define DOT_ROW(row, even, odd) \
	VLD1.P 64(row), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	VFMLA  V16.S4, V20.S4, even.S4;                   \
	VFMLA  V17.S4, V21.S4, odd.S4;                    \
	VFMLA  V18.S4, V22.S4, even.S4;                   \
	VFMLA  V19.S4, V23.S4, odd.S4

TEXT ·groupDotsNEON(SB), NOSPLIT, $0-48
	GROUP_ARGUMENTS
	AHEAD(0, 1, 2)
	MOVD x+32(FP), R4
	MOVD dots+40(FP), R5
	ZERO(V0, V1, V2, V3)
	ZERO(V4, V5, V6, V7)
	ZERO(V8, V9, V10, V11)

line:
	FETCH_AHEAD
	VLD1.P 64(R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	DOT_ROW(R8, V0, V1)
	DOT_ROW(R9, V2, V3)
	DOT_ROW(R10, V4, V5)
	DOT_ROW(R11, V6, V7)
	DOT_ROW(R12, V8, V9)
	DOT_ROW(R13, V10, V11)
	SUBS   $16, R2
	BGT    line

	ADD_PAIRS(0, 1, 0); ADD_PAIRS(2, 3, 1); ADD_PAIRS(4, 5, 2)
	ADD_PAIRS(6, 7, 3); ADD_PAIRS(8, 9, 4); ADD_PAIRS(10, 11, 5)
	ADD_PAIRS(0, 1, 0); ADD_PAIRS(2, 3, 1); ADD_PAIRS(4, 5, 2)
	ADD_PAIRS(0, 1, 0); ADD_PAIRS(2, 2, 1)
	VST1  [V0.S4], (R5)
	FMOVD F1, 16(R5)
	RET

#define BROADCAST_SIX(from, a, b, c, d, e, f) \
	VLD4R.P 16(from), [a.S4, b.S4, c.S4, d.S4]; \
	VLD2R   (from), [e.S4, f.S4]

// A row is stored before the next is loaded, because an id may repeat.
#define EXCHANGE_ROW(row, pull, push) \
	VLD1   (row), [V20.S4, V21.S4, V22.S4, V23.S4];           \
	ADD_SCALED(pull, V20, V21, V22, V23, V24, V25, V26, V27); \
	ADD_SCALED(push, V16, V17, V18, V19, V20, V21, V22, V23); \
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], 64(row)

TEXT ·exchangeNEON(SB), NOSPLIT, $0-64
	GROUP_ARGUMENTS
	AHEAD(3, 4, 5)
	MOVD pull+48(FP), R4
	MOVD push+56(FP), R5
	BROADCAST_SIX(R4, V0, V1, V2, V3, V4, V5)
	BROADCAST_SIX(R5, V6, V7, V8, V9, V10, V11)
	MOVD x+32(FP), R4
	MOVD sum+40(FP), R5

line:
	FETCH_AHEAD
	VLD1.P 64(R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1   (R5), [V24.S4, V25.S4, V26.S4, V27.S4]
	EXCHANGE_ROW(R8, V0, V6)
	EXCHANGE_ROW(R9, V1, V7)
	EXCHANGE_ROW(R10, V2, V8)
	EXCHANGE_ROW(R11, V3, V9)
	EXCHANGE_ROW(R12, V4, V10)
	EXCHANGE_ROW(R13, V5, V11)
	VST1.P [V24.S4, V25.S4, V26.S4, V27.S4], 64(R5)
	SUBS   $16, R2
	BGT    line
	RET

#define SCORE_ROW(row, number, a, b, c, d) \
	VLD1R.P 4(row), [number.S4]; \
	ADD_SCALED(number, V24, V25, V26, V27, a, b, c, d)

#define STORE_ROW(a, b, c, d) VST1.P [a.S4, b.S4, c.S4, d.S4], (R5)(R6)

// The registers hold half of a tile: 16 queries of a panel's 32.
TEXT ·scoreHalfTileNEON(SB), NOSPLIT, $0-48
	GROUP_ARGUMENTS
	MOVD columns+24(FP), R4
	MOVD length+32(FP), R2
	MOVD scores+40(FP), R5
	MOVD $128, R6 // the bytes in a panel's column, and in a tile's row
	ZERO(V0, V1, V2, V3)
	ZERO(V4, V5, V6, V7)
	ZERO(V8, V9, V10, V11)
	ZERO(V12, V13, V14, V15)
	ZERO(V16, V17, V18, V19)
	ZERO(V20, V21, V22, V23)

column:
	VLD1.P (R4)(R6), [V24.S4, V25.S4, V26.S4, V27.S4]
	SCORE_ROW(R8, V28, V0, V1, V2, V3)
	SCORE_ROW(R9, V29, V4, V5, V6, V7)
	SCORE_ROW(R10, V30, V8, V9, V10, V11)
	SCORE_ROW(R11, V28, V12, V13, V14, V15)
	SCORE_ROW(R12, V29, V16, V17, V18, V19)
	SCORE_ROW(R13, V30, V20, V21, V22, V23)
	SUBS   $1, R2
	BGT    column

	STORE_ROW(V0, V1, V2, V3)
	STORE_ROW(V4, V5, V6, V7)
	STORE_ROW(V8, V9, V10, V11)
	STORE_ROW(V12, V13, V14, V15)
	STORE_ROW(V16, V17, V18, V19)
	STORE_ROW(V20, V21, V22, V23)
	RET
