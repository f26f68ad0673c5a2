package lexicon

// resolve appends the candidates that no other one voids. They are in order of their start.
func resolve(dst []Match, found []candidate, headFirst bool) []Match {
	var longest int32
	for _, c := range found {
		longest = max(longest, c.End-c.Start)
	}
	from, to := 0, 0
	for i, c := range found {
		for found[from].Start+longest <= c.Start {
			from++
		}
		for to < len(found) && found[to].Start < c.End {
			to++
		}
		if m, ok := c.among(found[from:to], i-from, headFirst); ok {
			dst = append(dst, m)
		}
	}
	return dst
}

// among judges c, which is near[self], by the candidates that may overlap it.
func (c candidate) among(near []candidate, self int, headFirst bool) (m Match, ok bool) {
	if c.flags&blocks != 0 {
		return m, false
	}
	m = c.Match
	for i, other := range near {
		if i == self || other.End <= c.Start || other.Start >= c.End {
			continue
		}
		covered := other.Start <= c.Start && c.End <= other.End
		inside := covered && other.length() > c.length()
		switch {
		case other.Value != c.Value:
			// The "producer" of "record producer" says nothing for Film Producer.
			if inside && other.isName() && (c.Kind > Related || c.Kind == Short) && c.flags&overlaps == 0 {
				return m, false
			}
			m.Nested = m.Nested || other.isName() && (inside || covered && other.Kind < c.Kind)
		case c.flags&overlaps != 0:
		case other.flags&blocks != 0:
			if inside {
				return m, false
			}
		case c.yieldsTo(other, i < self):
			return m, false
		}
	}
	if c.gapped {
		return c.split(m, near, headFirst)
	}
	return m, true
}

func (c candidate) length() int32 { return c.End - c.Start }

// isName reports whether c is a value's name, with its words together.
func (c candidate) isName() bool { return c.Kind <= Headless && c.flags&blocks == 0 }

// yieldsTo leaves a value one match in a place: the surest, then the longest, then the first.
func (c candidate) yieldsTo(other candidate, otherIsFirst bool) bool {
	switch {
	case other.FromCorpus != c.FromCorpus: // what the name alone finds must not hang on what was learned
		return c.FromCorpus && other.Kind <= c.Kind && !other.gapped
	case other.Kind != c.Kind:
		return other.Kind < c.Kind && !other.gapped
	case other.length() != c.length():
		return (other.length() > c.length()) != c.gapped
	}
	return otherIsFirst
}

// split voids a split name if both its words are taken, as those of "film producer" are in "film
// director and record producer". In "film director and producer" it is where its second word is.
func (c candidate) split(m Match, near []candidate, headFirst bool) (_ Match, ok bool) {
	firstTaken, lastTaken := false, false
	for _, other := range near {
		if other.Value == c.Value || !other.isName() {
			continue
		}
		switch last := c.End - 1; {
		case other.Start <= c.Start && other.End > c.Start+1 && other.End <= last:
			firstTaken, m.Start = true, last
		case other.Start > c.Start && other.End <= last && !headFirst:
			firstTaken, m.Start = firstTaken || other.Start == c.Start+1, last
		case other.Start > c.Start && other.Start <= last && other.End > last && other.length() > 1:
			lastTaken = true
		}
	}
	return m, !firstTaken || !lastTaken
}
