package catalog

import (
	"github.com/triplescore/triplescore/features/amount"
	"github.com/triplescore/triplescore/features/classifier"
	"github.com/triplescore/triplescore/features/embedding"
	"github.com/triplescore/triplescore/features/facts"
	"github.com/triplescore/triplescore/features/holders"
	"github.com/triplescore/triplescore/features/identity"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/features/opening"
	"github.com/triplescore/triplescore/features/prior"
	"github.com/triplescore/triplescore/features/salience"
	"github.com/triplescore/triplescore/features/semantic"
	"github.com/triplescore/triplescore/features/tfidf"
	"github.com/triplescore/triplescore/features/witness"
)

// signalFamilies feed the general learners.
var signalFamilies = []knowledge.Family{
	knowledge.FromDocument(amount.Family),
	knowledge.FromDocument(witness.Family),
	knowledge.FromDocument(opening.Family),
	knowledge.FromDocument(salience.Family),
	holders.Family,
	prior.Family,
	tfidf.Family,
	classifier.Words,
	classifier.Context,
	embedding.Family,
	facts.Paths,
}

// optionalFamilies do too, but only on request: on the Cup's judgments they cost time and add nothing.
var optionalFamilies = []knowledge.Family{
	classifier.Name,
	classifier.Entities,
}

// privateFamilies serve only the scorers that name their columns.
var privateFamilies = []knowledge.Family{
	identity.Hash,
	witness.Thesis,
	embedding.Direction,
	embedding.Vectors,
	facts.Attributes,
	semantic.Model{}.Family("semantic"),
	semantic.Model{Reduction: semantic.Raw}.Family("semantic-raw"),
	semantic.Model{Reduction: semantic.TFIDF}.Family("semantic-tfidf"),
	semantic.Model{Vectorial: true}.Family("semantic-vectorial"),
}

// plausibilityReads are the families that the plausibility is derived from, if a scorer reads them anyway.
var plausibilityReads = []string{"amount", "prior", "witness", "opening", "tfidf", "words", "context", "paths"}
