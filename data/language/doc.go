// Package language holds what the program knows of English, Spanish, French, German and Italian,
// and tells them apart. Any other language gets the neutral analysis, which knows no words.
//
// A language is the file files/CODE.txt, which is read when it is first used. It has these sections,
// each of which may be missing. A line that starts with # is a comment.
//
//	[name]              its name in English
//	[traits]            head-first: "director de cine"; compounds: "Filmregisseur"; ordinal-stop: "3. Mai"
//	[stemmer]           the name of a Snowball stemmer
//	[lemmas]            the name of a dictionary, which then groups a corpus's words in place of the stemmer
//	[commonest]         about forty function words, by which the language is detected
//	[inflections]       lines of "ending: endings", for plural and female forms; the longest ending
//	                    that fits applies, and - is the empty one
//	[derivations]       the same for related words: "satire" gives "satirical"
//	[heads]             comma-separated words of a name that text may leave out: the "music" of "rock music"
//	[affixes]           the same, at either end of a name: "FC"
//	[whole names]       comma-separated names that only seem to have one: "science fiction"
//	[not narrowing]     words that make a name no kind of its head: "vice president"
//	[aliases]           lines of "names of one thing: other phrases for it", each comma-separated
//	[countries]         lines of "CODE names: demonyms; words that imply it", each comma-separated
//	[not countries]     comma-separated phrases that only seem to name one: "New Mexico"
//	[states]            the nouns in the names of historical states: "Kingdom of Italy"
//	[state words]       the other words in them: "Second Polish Republic"
//
// The other sections are the lists of words in [Grammar], [Punctuation] and [Reference].
package language
