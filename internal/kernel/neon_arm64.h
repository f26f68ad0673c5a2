// Instructions on four float32 lanes that Go's assembler lacks. They take registers by
// number, and the result goes to the last.

#define ENCODE(opcode, a, b, to) WORD $(opcode | (b)<<16 | (a)<<5 | (to))

#define ADD_PAIRS(a, b, to)  ENCODE(0x6E20D400, a, b, to) // FADDP: a0+a1, a2+a3, b0+b1, b2+b3
#define MULTIPLY(a, b, to)   ENCODE(0x6E20DC00, a, b, to) // FMUL
#define MINIMUM(a, b, to)    ENCODE(0x4EA0F400, a, b, to) // FMIN, which keeps a NaN
#define GREATER(a, b, to)    ENCODE(0x6EA0E400, a, b, to) // FCMGT
#define AND_NOT(a, b, to)    ENCODE(0x4E601C00, a, b, to) // BIC
#define ROUND(a, to)         ENCODE(0x4E218800, a, 0, to) // FRINTN
#define TO_INTEGER(a, to)    ENCODE(0x4EA1B800, a, 0, to) // FCVTZS
#define HALVE_INTEGER(a, to) ENCODE(0x4F3F0400, a, 0, to) // SSHR #1
#define FROM_INTEGER(a, to)  ENCODE(0x4E21D800, a, 0, to) // SCVTF

// On eight integers.
#define ABSOLUTE_BYTES(a, to)    ENCODE(0x0E20B800, a, 0, to) // ABS
#define MULTIPLY_BYTES(a, b, to) ENCODE(0x0E20C000, a, b, to) // SMULL, to 16 bits
#define WIDEN_LOW(a, to)         ENCODE(0x0F10A400, a, 0, to) // SXTL, to 32 bits
#define WIDEN_HIGH(a, to)        ENCODE(0x4F10A400, a, 0, to) // SXTL2

// Takes n from the count in R2, or jumps if fewer are left.
#define NEED(n, otherwise) CMP $n, R2; BLT otherwise; SUB $n, R2

#define ZERO(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16

// y += scale * x, for the four registers of a cache line.
#define ADD_SCALED(scale, x0, x1, x2, x3, y0, y1, y2, y3) \
	VFMLA scale.S4, x0.S4, y0.S4; \
	VFMLA scale.S4, x1.S4, y1.S4; \
	VFMLA scale.S4, x2.S4, y2.S4; \
	VFMLA scale.S4, x3.S4, y3.S4
