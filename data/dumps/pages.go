package dumps

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/join"
	"github.com/triplescore/triplescore/data/dumps/wikitext"
	"github.com/triplescore/triplescore/data/text"
)

// A line of the scratch file of pages is a title, a tab, and the text. That is escaped for JSON
// already, but for the marks round its links.

// appendUnmarked copies text that is not to be taken for the marks of a link.
func appendUnmarked(out []byte, s string) []byte {
	start := len(out)
	out = append(out, s...)
	for i, b := range out[start:] {
		if b <= wikitext.LinkEnd {
			out[start+i] = ' '
		}
	}
	return out
}

var jsonEscapes = func() (escapes [256]string) {
	for b := range byte(' ') {
		if b < wikitext.LinkStart || b > wikitext.LinkEnd {
			escapes[b] = " "
		}
	}
	escapes['\n'], escapes['"'], escapes['\\'] = `\n`, `\"`, `\\`
	return escapes
}()

// mayNeedEscape tests eight bytes at once for a control character, a quote or a backslash.
func mayNeedEscape(word uint64) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	return ((word-ones*' ')|((word^ones*'"')-ones)|((word^ones*'\\')-ones))&^word&highs != 0
}

func appendEscaped(out, s []byte) []byte {
	copied := 0
	for i := 0; i < len(s); {
		end := min(i+8, len(s))
		if end-i == 8 && !mayNeedEscape(binary.LittleEndian.Uint64(s[i:])) {
			i = end
		}
		for ; i < end; i++ {
			if escape := jsonEscapes[s[i]]; escape != "" {
				out, copied = append(append(out, s[copied:i]...), escape...), i+1
			}
		}
	}
	return append(out, s[copied:]...)
}

var unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, " ")

func unescape(s []byte) string {
	if bytes.IndexByte(s, '\\') < 0 {
		return string(s)
	}
	return unescaper.Replace(string(s))
}

// maxArticleBytes leaves room for escapes and mentions within the limit of a line.
const maxArticleBytes = data.MaxTextBytes / 8

// addArticle takes a text with its links marked as wikitext does.
func (w *worker) addArticle(title string, body []byte) {
	if body, title = bytes.TrimSpace(body), tidyName(title); len(body) == 0 || title == "" {
		w.skipped[emptyArticle]++
		return
	} else if len(body) > maxArticleBytes {
		w.skipped[overlongArticle]++
		return
	}
	if !utf8.Valid(body) {
		body = bytes.ToValidUTF8(body, []byte("\ufffd"))
	}
	w.articles++
	w.add(w.titleWriter, title, isArticle)
	w.output = append(appendEscaped(append(append(w.output, title...), '\t'), body), '\n')
}

// writeArticles follows the links of the pages, now that all redirects and subjects are known.
func (j *job) writeArticles() error {
	titles, err := j.titleTable()
	if err != nil {
		return err
	}
	defer titles.Close()
	task := j.Meter.Start("write article bytes", j.pages.Size)
	defer task.Done()
	link := func(w *worker, _ data.Position, chunk []byte) error {
		for line := range bytes.Lines(chunk) {
			w.appendArticle(titles, bytes.TrimSuffix(line, []byte("\n")))
		}
		task.Add(int64(len(chunk)))
		return nil
	}
	out := j.folder.output(articlesFile)
	return data.EachChunk(j.pages, j.folder.scratch, data.MaxTextBytes, j.workers, link, func(w *worker) error {
		out.write(w.output)
		w.output = w.output[:0]
		j.report.add(&w.tally)
		return cmp.Or(j.folder.err, j.ctx.Err())
	})
}

func (w *worker) appendArticle(titles *join.Table, page []byte) {
	title, body, _ := bytes.Cut(page, []byte("\t"))
	out := append(appendEscaped(append(w.output, `{"title":"`...), title), `","text":"`...)
	for {
		before, link, found := bytes.Cut(body, []byte{wikitext.LinkStart})
		if out = append(out, before...); !found {
			break
		}
		target, link, _ := bytes.Cut(link, []byte{wikitext.LinkWords})
		var words []byte
		words, body, _ = bytes.Cut(link, []byte{wikitext.LinkEnd})
		w.links++
		if subject := w.mentioned(titles, target, words); subject != "" {
			w.mentions++
			out = appendEscaped(append(out, text.EntityMark), []byte(strings.ReplaceAll(text.EntityName(subject), " ", "_")))
			out = append(append(append(out, '|'), text.EntityName(string(words))...), ']')
		} else {
			out = append(out, words...)
		}
	}
	separator, end := `","redirect":[`, `"}`
	for record := range titles.Values(title) {
		if kind(record[0]) == hasRedirect {
			out = append(appendEscaped(append(append(out, separator...), `{"namespace":0,"title":"`...), record[1:]), `"}`...)
			separator, end = ",", "]}"
		}
	}
	w.output = append(append(out, end...), '\n')
}
