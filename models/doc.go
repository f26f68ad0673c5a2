// Package models holds learners on plain matrices. They know nothing of triples.
//
// A [Learner] is settings only, and fitting it to dense rows gives a [Model]:
//
//   - linear: [Ridge], [Logistic] and [Ordinal]
//   - kernel: [SVR]
//   - trees: [Forest], [Boosting], [CART] and [CARTClassifier]
//
// Learners that care about scale standardise the columns themselves. [Blend] weighs
// the output of several models. [Softmax], [PCA] and [LDA] work on sparse rows and text.
//
// Every fit runs on one thread and repeats exactly for a seed. Every model keeps
// its whole state in exported fields, so any struct encoder can store it.
package models
