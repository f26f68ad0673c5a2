// Package text analyses running text: tokens, sentences and mentions.
//
// Text is normalised as in Chen et al. (2017), section 2.2: words are lower-cased,
// punctuation is dropped, and a mention [Entity_Name|words] is one token, its entity.
// What differs between languages comes from package language.
package text
