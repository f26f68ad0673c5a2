package corpus

import (
	"html"
	"net/url"
	"regexp"
	"strings"

	"github.com/triplescore/triplescore/data"
)

// A Link is the bytes of an article's text that lead to another title.
type Link struct {
	Start, End int
	Target     string
}

// An entity needs its semicolon, or "R&notes" would be "R¬es". WikiExtractor escapes some twice.
var entityReference = regexp.MustCompile(`&(?:amp;)*(?:#\d{1,7};|#[xX][[:xdigit:]]{1,6};|[[:alpha:]][[:alnum:]]{1,30};)`)

// DecodeEntities undoes HTML's escapes, such as &amp;.
func DecodeEntities(text string) string {
	if strings.IndexByte(text, '&') < 0 {
		return text
	}
	return entityReference.ReplaceAllStringFunc(text, func(reference string) string {
		name := reference[1:]
		for strings.HasPrefix(name, "amp;") {
			name = name[len("amp;"):]
		}
		plain := html.UnescapeString("&" + name)
		if len(plain) > 1 && strings.HasSuffix(plain, ";") {
			return "&" + name // only a part of it was known
		}
		return plain
	})
}

// CutLinks takes out the markup of WikiExtractor's links: <a href="Target">words</a>.
func CutLinks(text string) (string, []Link) {
	const opening = `<a href="`
	if !strings.Contains(text, opening) {
		return text, nil
	}
	var plain strings.Builder
	var links []Link
	for i, part := range strings.Split(text, opening) {
		address, rest, isLink := strings.Cut(part, `">`)
		if i == 0 || !isLink {
			plain.WriteString(part)
			continue
		}
		words, rest, closed := strings.Cut(rest, "</a>")
		if title, err := url.PathUnescape(address); err == nil && closed && words != "" && !strings.Contains(title, "//") {
			title, _, _ = strings.Cut(strings.ToValidUTF8(DecodeEntities(title), ""), "#")
			if title = data.Tidy(title); title != "" {
				links = append(links, Link{plain.Len(), plain.Len() + len(words), title})
			}
		}
		plain.WriteString(words)
		plain.WriteString(rest)
	}
	return plain.String(), links
}
