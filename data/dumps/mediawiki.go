package dumps

import (
	"bytes"
	"errors"
	"html"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/wikitext"
	"github.com/triplescore/triplescore/internal/progress"
)

// readMediaWiki finds elements by their tags alone, which is sound since a dump escapes every <
// in its content. An XML tokenizer would take longer than all the rest of the import.
func (j *job) readMediaWiki(in input, task progress.Task) error {
	for _, w := range j.workers {
		w.cleaner = wikitext.NewCleaner(in.hiddenNamespaces...)
	}
	rest, err := j.eachElement(in.path, "page", task, (*worker).parsePage)
	if err == nil && !bytes.HasSuffix(rest, []byte("</mediawiki>")) {
		return truncated(data.Position{File: in.path}, "it does not end in </mediawiki>")
	}
	return err
}

// between returns what stands between the first opening and the closing that follows it.
func between(s []byte, opening, closing string) (content []byte, ok bool) {
	_, s, _ = bytes.Cut(s, []byte(opening))
	content, _, ok = bytes.Cut(s, []byte(closing))
	return content, ok
}

func (w *worker) parsePage(page []byte) error {
	head, revisions, hasRevision := bytes.Cut(page, []byte("<revision>"))
	written, hasTitle := between(head, "<title>", "</title>")
	title := tidyName(html.UnescapeString(string(written)))
	if !hasTitle || !hasRevision || title == "" {
		return errors.New("the page has no title or no revision")
	}
	markup, ok := lastText(revisions)
	if !ok {
		return errors.New("the page has no text element, or it is not closed")
	}
	w.records++
	if namespace, ok := between(head, "<ns>", "</ns>"); ok && string(namespace) != "0" {
		w.skipped[otherNamespace]++
		return nil
	}
	if bytes.Contains(head, []byte("<redirect")) {
		// Only the text says if the target is a section, which is about something else than its page.
		target, _ := between(markup, "[[", "]]")
		if bytes.Contains(bytes.ReplaceAll(target, []byte("&#"), nil), []byte("#")) {
			w.skipped[sectionRedirect]++
			return nil
		}
		if named, ok := between(head, `<redirect title="`, `"`); ok {
			target = named
		}
		w.addRedirect(title, html.UnescapeString(string(target)))
		return nil
	}
	w.markup = appendUnescaped(w.markup[:0], markup)
	w.text = w.cleaner.Clean(w.text[:0], w.markup)
	w.addArticle(title, w.text)
	return nil
}

// lastText is the content of the last revision, which is the newest.
func lastText(revisions []byte) (text []byte, ok bool) {
	for {
		_, element, found := bytes.Cut(revisions, []byte("<text"))
		if !found {
			return text, ok
		}
		attributes, content, _ := bytes.Cut(element, []byte(">"))
		text, revisions, ok = nil, content, true
		if !bytes.HasSuffix(attributes, []byte("/")) {
			text, revisions, ok = bytes.Cut(content, []byte("</text>"))
		}
	}
}

var xmlEscapes = [...]struct {
	written string
	plain   byte
}{{"&quot;", '"'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&#039;", '\''}, {"&#39;", '\''}, {"&apos;", '\''}}

// appendUnescaped leaves other references to the cleaner, which reads them anyway.
func appendUnescaped(out, s []byte) []byte {
	for {
		i := bytes.IndexByte(s, '&')
		if i < 0 {
			return append(out, s...)
		}
		out, s = append(out, s[:i+1]...), s[i:]
		length := 1
		for _, e := range &xmlEscapes {
			if len(s) >= len(e.written) && s[1] == e.written[1] && string(s[:len(e.written)]) == e.written {
				out[len(out)-1], length = e.plain, len(e.written)
				break
			}
		}
		s = s[length:]
	}
}
