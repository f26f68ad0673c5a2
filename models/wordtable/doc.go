// Package wordtable is a table of word vectors that is part of the program, and is read in place.
//
// It has the common words of English, Spanish, French, German and Italian in one space, so that a word is near its
// translations. The vectors were distilled from two sentence encoders by distil.py. They are centred: the cosine of
// unrelated words is about 0.
package wordtable
