// Package stack fits scorers on named columns, and combines them. It knows no text.
//
//	signals ─► base scorers ─► linear combiner ─► adjustments ─► mapping ─► 0..7
//
// A Definition names a Scorer and what it reads: signals, and the output of other scorers. A Fitter
// turns definitions and judged Groups into a Stack, which holds everything that has seen a judgment.
// A scorer that reads others is fitted on their out-of-fold output. Folds are by subject.
package stack
