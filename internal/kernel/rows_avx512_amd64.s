//go:build !purego

// The row kernels on 512-bit registers.

#define WEIGHTED_SUM ·weightedSumAVX512
#define ADD_OUTER ·addOuterAVX512
#define SUM_NEIGHBORS ·sumNeighborsAVX512
#define GROUP_DOTS ·groupDotsAVX512
#define EXCHANGE ·exchangeAVX512
#define SCORE_TILE ·scoreTileAVX512

#define WIDTH 64
#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14
#define V15 Z15

#define EACH_VECTOR(step) step(0)
#define FOLD(v, y) VEXTRACTF32X8 $1, v, Y15; VADDPS Y15, y, y
#define GREATER(a, b, bits) VCMPPS $0x1e, b, a, K1; KMOVW K1, bits

#include "rows_amd64.h"
