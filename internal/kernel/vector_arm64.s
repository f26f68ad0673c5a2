//go:build !purego

// Kernels over vectors of any length; portable.go says what each computes.

#include "textflag.h"
#include "neon_arm64.h"

TEXT ·dot(SB), NOSPLIT, $0-52
	MOVD a_base+0(FP), R0
	MOVD a_len+8(FP), R2
	MOVD b_base+24(FP), R1
	ZERO(V0, V1, V2, V3)

by16:
	NEED(16, by4)
	VLD1.P 64(R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R1), [V8.S4, V9.S4, V10.S4, V11.S4]
	VFMLA  V4.S4, V8.S4, V0.S4
	VFMLA  V5.S4, V9.S4, V1.S4
	VFMLA  V6.S4, V10.S4, V2.S4
	VFMLA  V7.S4, V11.S4, V3.S4
	B      by16

by4:
	NEED(4, fold)
	VLD1.P 16(R0), [V4.S4]
	VLD1.P 16(R1), [V8.S4]
	VFMLA  V4.S4, V8.S4, V0.S4
	B      by4

fold:
	ADD_PAIRS(0, 1, 0)
	ADD_PAIRS(2, 3, 2)
	ADD_PAIRS(0, 2, 0)
	ADD_PAIRS(0, 0, 0)
	ADD_PAIRS(0, 0, 0)

by1:
	NEED(1, done)
	FMOVS.P 4(R0), F4
	FMOVS.P 4(R1), F8
	FMADDS  F4, F0, F8, F0
	B       by1

done:
	FMOVS F0, ret+48(FP)
	RET

TEXT ·axpy(SB), NOSPLIT, $0-56
	FMOVS alpha+0(FP), F0
	MOVD  x_base+8(FP), R0
	MOVD  x_len+16(FP), R2
	MOVD  y_base+32(FP), R1
	VDUP  V0.S[0], V0.S4

by16:
	NEED(16, by4)
	VLD1.P 64(R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1   (R1), [V8.S4, V9.S4, V10.S4, V11.S4]
	ADD_SCALED(V0, V4, V5, V6, V7, V8, V9, V10, V11)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R1)
	B      by16

by4:
	NEED(4, by1)
	VLD1.P 16(R0), [V4.S4]
	VLD1   (R1), [V8.S4]
	VFMLA  V0.S4, V4.S4, V8.S4
	VST1.P [V8.S4], 16(R1)
	B      by4

by1:
	NEED(1, done)
	FMOVS.P 4(R0), F4
	FMOVS   (R1), F8
	FMADDS  F0, F8, F4, F8
	FMOVS.P F8, 4(R1)
	B       by1

done:
	RET

// It leaves the codes after the last whole eight.
TEXT ·addCodesNEON(SB), NOSPLIT, $0-56
	FMOVS scale+0(FP), F0
	MOVD  codes_base+8(FP), R0
	MOVD  codes_len+16(FP), R2
	MOVD  y_base+32(FP), R1
	VDUP  V0.S[0], V0.S4

by8:
	NEED(8, done)
	VLD1.P 8(R0), [V1.B8]
	VLD1   (R1), [V8.S4, V9.S4]
	ABSOLUTE_BYTES(1, 2)
	MULTIPLY_BYTES(1, 2, 1)
	WIDEN_LOW(1, 4)
	WIDEN_HIGH(1, 5)
	FROM_INTEGER(4, 4)
	FROM_INTEGER(5, 5)
	VFMLA  V0.S4, V4.S4, V8.S4
	VFMLA  V0.S4, V5.S4, V9.S4
	VST1.P [V8.S4, V9.S4], 32(R1)
	B      by8

done:
	RET

#define CONSTANT(value, v) FMOVS $(value), F0; VDUP V0.S[0], v.S4

// to = coefficient + from * V0
#define HORNER(from, coefficient, to) VMOV coefficient.B16, to.B16; VFMLA from.S4, V0.S4, to.S4

// Multiplies V2 by 2 to the power of the integers in v, whose number is n.
#define TIMES_POWER_OF_TWO(v, n) VSHL $23, v.S4, v.S4; VADD V26.S4, v.S4, v.S4; MULTIPLY(2, n, 2)

// The method is that of expAVX2. The length is a multiple of 4.
TEXT ·expNEON(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R2
	CONSTANT(-87.0, V16)                // expFloor
	CONSTANT(89.0, V17)                 // overflows to infinity
	CONSTANT(1.4426950408889634, V18)   // 1 / ln 2
	CONSTANT(0.693359375, V19)          // ln 2, first part
	CONSTANT(-2.1219444005469e-4, V20)  // ln 2, the rest
	CONSTANT(1.388888888888889e-3, V21) // 1/6!, and so on
	CONSTANT(8.333333333333333e-3, V22)
	CONSTANT(4.166666666666666e-2, V23)
	CONSTANT(0.1666666666666667, V24)
	CONSTANT(0.5, V25)
	CONSTANT(1.0, V26)

by4:
	NEED(4, done)
	VLD1  (R0), [V0.S4]
	GREATER(16, 0, 3) // lanes below the floor
	AND_NOT(0, 3, 0)
	MINIMUM(0, 17, 0)
	MULTIPLY(0, 18, 1)
	ROUND(1, 1)
	VFMLS V19.S4, V1.S4, V0.S4
	VFMLS V20.S4, V1.S4, V0.S4
	HORNER(V21, V22, V4)
	HORNER(V4, V23, V2)
	HORNER(V2, V24, V4)
	HORNER(V4, V25, V2)
	HORNER(V2, V26, V4)
	HORNER(V4, V26, V2)

	// 2^n comes in two factors, because 2^128 is no float32.
	TO_INTEGER(1, 1)
	HALVE_INTEGER(1, 0)
	VSUB   V0.S4, V1.S4, V1.S4
	TIMES_POWER_OF_TWO(V0, 0)
	TIMES_POWER_OF_TWO(V1, 1)
	AND_NOT(2, 3, 2)
	VST1.P [V2.S4], 16(R0)
	B      by4

done:
	RET

TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVD start+0(FP), R0
	MOVD bytes+8(FP), R1
	ADD  R0, R1
	AND  $-64, R0

line:
	PRFM (R0), PLDL2KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  line
	RET
