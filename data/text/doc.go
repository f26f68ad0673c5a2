// Package text analyses English text: tokens, sentences, mentions, stop words and lemmas.
//
// Text is normalised as in Chen et al. (2017), section 2.2: words are lower-cased,
// punctuation is dropped, and a mention [Entity_Name|words] is one token, its entity.
package text
