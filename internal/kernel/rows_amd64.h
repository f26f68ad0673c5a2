// Kernels over whole cache lines of matrix rows; portable.go says what each computes.
// Lengths are positive multiples of 16 numbers. The including file defines:
//
//	V0..V15, WIDTH        the vector registers, and their size in bytes
//	EACH_VECTOR(step)     step(offset) for each vector of a cache line
//	FOLD(v, y)            sums v into its low 256 bits, y; may clobber V15
//	GREATER(a, b, bits)   a bit for each lane where a > b; may clobber a
//
// Throughout, SI is the matrix, DX the bytes in a row, BX the row ids and AX the
// offset in the row.

#include "go_asm.h"
#include "textflag.h"

#define ROW(k, address) \
	MOVL  (4*k)(BX), address; \
	IMULQ DX, address;        \
	ADDQ  SI, address

#define GROUP ROW(0, R8); ROW(1, R9); ROW(2, R10); ROW(3, R11); ROW(4, R12); ROW(5, R13)

#define NEXT_LINE(end, loop) \
	ADDQ $64, AX; \
	CMPQ AX, end; \
	JLT  loop

// The list kernels hold as much of the caller's vector in registers as fits, and pass over
// that part of every row. A block calls step(offset, register) for each of its vectors.
#define BLOCK_1(step) step(0, V0)
#define BLOCK_6(step) \
	BLOCK_1(step); step(WIDTH, V1); step(2*WIDTH, V2); step(3*WIDTH, V3); step(4*WIDTH, V4); step(5*WIDTH, V5)
#define BLOCK_12(step) \
	BLOCK_6(step); step(6*WIDTH, V6); step(7*WIDTH, V7); step(8*WIDTH, V8); step(9*WIDTH, V9); \
	step(10*WIDTH, V10); step(11*WIDTH, V11)

// R8 is the row and V14 its weight.
#define LOAD(at, v)    VMOVUPS (at)(DI), v
#define STORE(at, v)   VMOVUPS v, (at)(DI)
#define DISCARD(at, v)
#define GATHER(at, v)  VFMADD231PS (at)(R8), V14, v
#define SCATTER(at, v) VMOVUPS (at)(R8), V13; VFMADD231PS v, V14, V13; VMOVUPS V13, (at)(R8)

// Takes blocks of n vectors while that many are left, and then goes to smaller.
#define BLOCKS(n, block, step, finish, self, row, smaller) \
self:                             \
	CMPQ CX, $(n*WIDTH);          \
	JLT  smaller;                 \
	block(LOAD);                  \
	XORL AX, AX;                  \
row:                              \
	MOVL  (BX)(AX*4), R8;         \
	IMULQ DX, R8;                 \
	ADDQ  SI, R8;                 \
	VBROADCASTSS (R13)(AX*4), V14; \
	block(step);                  \
	INCQ AX;                      \
	CMPQ AX, R12;                 \
	JLT  row;                     \
	block(finish);                \
	ADDQ $(n*WIDTH), DI;          \
	ADDQ $(n*WIDTH), SI;          \
	SUBQ $(n*WIDTH), CX;          \
	JMP  self

#define LIST_KERNEL(step, finish) \
	MOVQ vector+0(FP), DI;    \
	MOVQ length+8(FP), CX;    \
	MOVQ data+16(FP), SI;     \
	MOVQ stride+24(FP), DX;   \
	MOVQ ids_base+32(FP), BX; \
	MOVQ ids_len+40(FP), R12; \
	MOVQ weights+56(FP), R13; \
	SHLQ $2, CX;              \
	SHLQ $2, DX;              \
	BLOCKS(12, BLOCK_12, step, finish, by12, row12, by6); \
	BLOCKS(6, BLOCK_6, step, finish, by6, row6, by1);     \
	BLOCKS(1, BLOCK_1, step, finish, by1, row1, done);    \
done:                         \
	VZEROUPPER;               \
	RET

TEXT WEIGHTED_SUM(SB), NOSPLIT, $0-64
	LIST_KERNEL(GATHER, STORE)

TEXT ADD_OUTER(SB), NOSPLIT, $0-64
	LIST_KERNEL(SCATTER, DISCARD)

#define LISTED(id, address) MOVL id, address; IMULQ DX, address; ADDQ SI, address

// A register holds the sum of a window. R8 enters it, R9 is its middle and R10 leaves. R11 is the
// row that is written, and V14 what it keeps.
#define CLEAR(at, v) VXORPS v, v, v
#define ENTER(at, v) VADDPS (at)(R8), v, v
#define SLIDE(at, v) \
	ENTER(at, v);                   \
	VSUBPS      (at)(R9), v, V13;   \
	VFMADD231PS (at)(R11), V14, V13; \
	VMOVUPS     V13, (at)(R11);     \
	VSUBPS      (at)(R10), v, v

// As BLOCKS. BX, R14 and R15 are the first, middle and last ids of the first window.
#define WINDOWS(n, block, self, fill, slide, smaller) \
self:                       \
	CMPQ CX, $(n*WIDTH);    \
	JLT  smaller;           \
	block(CLEAR);           \
	MOVQ BX, AX;            \
fill:                       \
	LISTED((AX), R8);       \
	block(ENTER);           \
	ADDQ $4, AX;            \
	CMPQ AX, R15;           \
	JCS  fill;              \
	XORL AX, AX;            \
slide:                      \
	LISTED((R15)(AX*4), R8); \
	LISTED((R14)(AX*4), R9); \
	LISTED((BX)(AX*4), R10); \
	LISTED((DI)(AX*4), R11); \
	block(SLIDE);           \
	INCQ AX;                \
	CMPQ AX, R12;           \
	JLT  slide;             \
	ADDQ $(n*WIDTH), SI;    \
	SUBQ $(n*WIDTH), CX;    \
	JMP  self

TEXT SUM_NEIGHBORS(SB), NOSPLIT, $0-60
	MOVQ data+0(FP), SI
	MOVQ stride+8(FP), DX
	MOVQ to_base+16(FP), DI
	MOVQ to_len+24(FP), R12
	MOVQ from+40(FP), BX
	MOVQ reach+48(FP), AX
	VBROADCASTSS keep+56(FP), V14
	LEAQ (BX)(AX*4), R14
	LEAQ (BX)(AX*8), R15
	SHLQ $2, DX
	MOVQ DX, CX
	WINDOWS(12, BLOCK_12, by12, fill12, slide12, by6)
	WINDOWS(6, BLOCK_6, by6, fill6, slide6, by1)
	WINDOWS(1, BLOCK_1, by1, fill1, slide1, done)

done:
	VZEROUPPER
	RET

#define GROUP_ARGUMENTS \
	MOVQ data+0(FP), SI;   \
	MOVQ stride+8(FP), DX; \
	MOVQ rows+16(FP), BX;  \
	SHLQ $2, DX;           \
	GROUP

// Prefetches never fault, so the ids ahead need no check.
#define AHEAD(a, b, c) \
	MOVQ ahead+24(FP), BX; \
	ROW(a, R14); ROW(b, R15); ROW(c, CX)

// PREFETCHW, which Go's assembler lacks, of (R14)(AX*1), (R15)(AX*1) and (CX)(AX*1). After a plain
// prefetch, the store would still have to wait for another core to give the line up.
#define FETCH_AHEAD \
	BYTE $0x41; LONG $0x060c0d0f; \
	BYTE $0x41; LONG $0x070c0d0f; \
	LONG $0x010c0d0f

#define ZERO(a, b, c, d, e, f) \
	VXORPS a, a, a; VXORPS b, b, b; VXORPS c, c, c; \
	VXORPS d, d, d; VXORPS e, e, e; VXORPS f, f, f

#define DOT_GROUP(at) \
	VMOVUPS     at(DI)(AX*1), V6;      \
	VFMADD231PS at(R8)(AX*1), V6, V0;  \
	VFMADD231PS at(R9)(AX*1), V6, V1;  \
	VFMADD231PS at(R10)(AX*1), V6, V2; \
	VFMADD231PS at(R11)(AX*1), V6, V3; \
	VFMADD231PS at(R12)(AX*1), V6, V4; \
	VFMADD231PS at(R13)(AX*1), V6, V5

TEXT GROUP_DOTS(SB), NOSPLIT, $0-48
	GROUP_ARGUMENTS
	AHEAD(0, 1, 2)
	MOVQ x+32(FP), DI
	ZERO(V0, V1, V2, V3, V4, V5)
	XORL AX, AX

line:
	FETCH_AHEAD
	EACH_VECTOR(DOT_GROUP)
	NEXT_LINE(DX, line)

	FOLD(V0, Y0); FOLD(V1, Y1); FOLD(V2, Y2); FOLD(V3, Y3); FOLD(V4, Y4); FOLD(V5, Y5)
	VHADDPS      Y1, Y0, Y0
	VHADDPS      Y3, Y2, Y2
	VHADDPS      Y5, Y4, Y4
	VHADDPS      Y2, Y0, Y0
	VHADDPS      Y4, Y4, Y4
	VEXTRACTF128 $1, Y0, X1
	VEXTRACTF128 $1, Y4, X5
	VADDPS       X1, X0, X0
	VADDPS       X5, X4, X4
	MOVQ         dots+40(FP), DI
	VMOVUPS      X0, (DI)
	VMOVQ        X4, 16(DI)
	VZEROUPPER
	RET

#define BROADCAST(from, a, b, c, d, e, f) \
	VBROADCASTSS (from), a;   VBROADCASTSS 4(from), b;  VBROADCASTSS 8(from), c; \
	VBROADCASTSS 12(from), d; VBROADCASTSS 16(from), e; VBROADCASTSS 20(from), f

// V12 is x and V13 the sum.
#define TRADE(at, row, pull, push) \
	VMOVUPS     at(row)(AX*1), V14; \
	VFMADD231PS V14, pull, V13;     \
	VFMADD231PS V12, push, V14;     \
	VMOVUPS     V14, at(row)(AX*1)

#define TRADE_GROUP(at) \
	VMOVUPS at(DI)(AX*1), V12; \
	VMOVUPS at(SI)(AX*1), V13; \
	TRADE(at, R8, V0, V6);     \
	TRADE(at, R9, V1, V7);     \
	TRADE(at, R10, V2, V8);    \
	TRADE(at, R11, V3, V9);    \
	TRADE(at, R12, V4, V10);   \
	TRADE(at, R13, V5, V11);   \
	VMOVUPS V13, at(SI)(AX*1)

TEXT EXCHANGE(SB), NOSPLIT, $0-64
	GROUP_ARGUMENTS
	AHEAD(3, 4, 5)
	MOVQ pull+48(FP), AX
	BROADCAST(AX, V0, V1, V2, V3, V4, V5)
	MOVQ push+56(FP), AX
	BROADCAST(AX, V6, V7, V8, V9, V10, V11)
	MOVQ x+32(FP), DI
	MOVQ sum+40(FP), SI
	XORL AX, AX

line:
	FETCH_AHEAD
	EACH_VECTOR(TRADE_GROUP)
	NEXT_LINE(DX, line)
	VZEROUPPER
	RET

#define PANEL_BYTES (4*const_panelWidth)

// V12 and V13 are one column of the queries.
#define MULTIPLY(row, low, high) \
	VBROADCASTSS (row)(AX*4), V14; \
	VFMADD231PS  V12, V14, low;    \
	VFMADD231PS  V13, V14, high

// Stores one vector of scores for each row, and adds its hits to R14.
#define FINISH(a, b, c, d, e, f) \
	VMOVUPS a, (0*PANEL_BYTES)(DI)(CX*4); VMOVUPS b, (1*PANEL_BYTES)(DI)(CX*4); \
	VMOVUPS c, (2*PANEL_BYTES)(DI)(CX*4); VMOVUPS d, (3*PANEL_BYTES)(DI)(CX*4); \
	VMOVUPS e, (4*PANEL_BYTES)(DI)(CX*4); VMOVUPS f, (5*PANEL_BYTES)(DI)(CX*4); \
	VMAXPS  b, a, a; VMAXPS d, c, c; VMAXPS f, e, e; VMAXPS c, a, a; VMAXPS e, a, a; \
	GREATER(a, panel_floors(BX)(CX*4), AX); \
	SHLL    CX, AX;  \
	ORL     AX, R14; \
	ADDQ    $(WIDTH/4), CX

// Twelve registers hold the scores of six rows for two vectors of queries, from CX on.
TEXT SCORE_TILE(SB), NOSPLIT, $0-44
	GROUP_ARGUMENTS
	MOVQ p+24(FP), BX
	MOVQ t+32(FP), DI
	MOVQ (panel_columns+8)(BX), DX
	XORL CX, CX
	XORL R14, R14

queries:
	ZERO(V0, V1, V2, V3, V4, V5)
	ZERO(V6, V7, V8, V9, V10, V11)
	MOVQ panel_columns(BX), SI
	LEAQ (SI)(CX*4), SI
	XORL AX, AX

column:
	VMOVUPS (SI), V12
	VMOVUPS WIDTH(SI), V13
	MULTIPLY(R8, V0, V6);  MULTIPLY(R9, V1, V7);   MULTIPLY(R10, V2, V8)
	MULTIPLY(R11, V3, V9); MULTIPLY(R12, V4, V10); MULTIPLY(R13, V5, V11)
	ADDQ $PANEL_BYTES, SI
	INCQ AX
	CMPQ AX, DX
	JLT  column

	FINISH(V0, V1, V2, V3, V4, V5)
	FINISH(V6, V7, V8, V9, V10, V11)
	CMPQ CX, panel_queries(BX)
	JLT  queries
	MOVL R14, ret+40(FP)
	VZEROUPPER
	RET
