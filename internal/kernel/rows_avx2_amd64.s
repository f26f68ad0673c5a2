//go:build !purego

// The row kernels on 256-bit registers.

#define WEIGHTED_SUM ·weightedSumAVX2
#define ADD_OUTER ·addOuterAVX2
#define SUM_NEIGHBORS ·sumNeighborsAVX2
#define GROUP_DOTS ·groupDotsAVX2
#define EXCHANGE ·exchangeAVX2
#define SCORE_TILE ·scoreTileAVX2

#define WIDTH 32
#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14
#define V15 Y15

#define EACH_VECTOR(step) step(0); step(32)
#define FOLD(v, y)
#define GREATER(a, b, bits) VCMPPS $0x1e, b, a, a; VMOVMSKPS a, bits

#include "rows_amd64.h"
