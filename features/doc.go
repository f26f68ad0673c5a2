// Package features says what the evidence holds about a triple, without any judgment.
//
// This package has what all families share: the Sources, a Relation with its values, a
// Subject with its text, and the Set that lays the families' signals out in rows. Each
// family is a sub-package that exports a Family.
//
// What a family learns from the knowledge base is cross-fitted. Subjects fall into Parts
// by a hash of their name, and a subject is scored by what the other parts taught.
// So its own rows never are evidence, in training or later.
package features
