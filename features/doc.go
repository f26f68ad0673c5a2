// Package features says what the evidence holds about a triple, without any judgment.
//
// A Reader turns a Document into a Subject, and a name into a Value. An Extractor computes named
// signals for a subject's values, and a Set lays those of several families out in rows, as its
// Schema says. None of this needs a corpus.
//
// Each family is a sub-package. One that needs only a document is a Family of this package. One
// that learns from the knowledge base is a Family of package knowledge.
package features
