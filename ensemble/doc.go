// Package ensemble trains, validates, stores and runs the triple scorer.
//
//	features ─► base scorers ─► linear combiner ─► plausibility ─► mapping ─► 0..7
//
// Train takes a data folder to a model folder, and Load opens one for scoring. Everything that
// sees a judgment is in a stack, which is fitted afresh inside each fold of a cross-validation;
// folds are by subject. A relation without enough judgments gets the scorer "label-free".
package ensemble
