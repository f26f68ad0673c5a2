package vectors

// A span is some places in a worker's words.
type span struct{ from, to int }

// A passage is a sentence, or a piece of a long one. Its words share one draw of how far their
// windows reach, so that the sum of a window follows from that of the one before.
type passage struct {
	span
	sentence span
	reach    int
}

// around is the part of the sentence that some words' windows cover.
func (p passage) around(words span) span {
	return span{max(words.from-p.reach, p.sentence.from), min(words.to+p.reach, p.sentence.to)}
}

// plan makes every random choice for Tokens[from:to].
func (w *word2vecWorker) plan(c *Corpus, from, to int, random *wyrand) {
	w.words, w.passages = w.words[:0], w.passages[:0]
	for sentence := range c.sentences(from, to) {
		start := len(w.words)
		w.words = w.subsampler.appendKept(w.words, sentence, c.Rows, random)
		if len(w.words) == start+1 {
			w.words = w.words[:start] // a lone word has no context
		}
		for i := start; i < len(w.words); i += maxPassage {
			reach := 1 + int(random.next()>>32*uint64(w.window)>>32)
			w.passages = append(w.passages, passage{span{i, min(i+maxPassage, len(w.words))}, span{start, len(w.words)}, reach})
		}
	}
	w.negatives = resized(w.negatives, w.fresh*len(w.words)/w.few+4*w.spacing+1)
	w.noise.draw(w.negatives, random)
	w.input.redirect(w.words)
	w.output.redirect(w.negatives)

	w.targets = resized(w.targets, len(w.words))
	for i, word := range w.words {
		targets := &w.targets[i]
		targets[0] = word
		negatives := w.negatives[w.fresh*i/w.few:]
		for k := range targets[1:] {
			targets[1+k] = negatives[k*w.spacing]
		}
	}
}
