// Package knowledge is what a feature family can know beyond one document: the corpus, word vectors,
// facts and a relation's knowledge base. A Family declares the Stages that it learns; Fit builds
// them, and Load reads them.
//
// What a family learns from the knowledge base is cross-fitted. Subjects fall into features.Parts
// by a hash of their name, and a subject is scored by what was learned from the other parts.
// So its own rows never are evidence, in training or later.
package knowledge
